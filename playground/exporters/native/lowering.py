"""From the kernels to an object file. It changes the compiler, so it has a process of its own.

python -m playground.exporters.native.lowering STEP OUT [PLATFORM IN]
"""

import sys
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from playground.exporters.native.platforms import PLATFORMS, Platform

_PREFIX = "pg_kernel_"
# Numba calls the C library for these, but every platform has an instruction that is as exact.
_INSTRUCTIONS = "sqrt", "floor", "ceil", "fabs"


def kernels_bitcode() -> bytes:
    # Imported late: an object needs no Numba, and kernels must be redefined before any is declared.
    from numba import float64, int64

    from playground.core import compiling
    from playground.core.dispatchers import portable_ir

    compiling.kernel = compiling.subkernel
    from playground.generators.endless.entries import ENTRIES

    whole = llvm.parse_assembly(_instructions())
    for entry in ENTRIES:
        kinds = [each for name, each in entry.__annotations__.items() if name != "return"]
        symbol, bitcode = portable_ir(
            entry, tuple(int64 if each is int else float64 for each in kinds)
        )
        module = llvm.parse_bitcode(bitcode)
        module.get_function(symbol).name = _PREFIX + entry.__name__
        whole.link_in(module)
    return bytes(whole.as_bitcode())


def _instructions() -> str:
    return "\n".join(
        f"declare {kind} @llvm.{name}.f{bits}({kind})\n"
        f"define {kind} @{name}{suffix}({kind} %x) alwaysinline {{\n"
        f"  %y = call {kind} @llvm.{name}.f{bits}({kind} %x)\n  ret {kind} %y\n}}"
        for name in _INSTRUCTIONS
        for kind, bits, suffix in (("double", 64, ""), ("float", 32, "f"))
    )


def optimised(platform: Platform, bitcode: bytes) -> bytes:
    """Bitcode again, which serves every system on the platform's processor."""
    module, machine = _module_for(platform, bitcode)
    for each in (*module.functions, *module.global_variables):
        if each.name.startswith(_PREFIX):
            each.linkage, each.visibility = "external", "hidden"
        elif not each.is_declaration:
            each.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    _check_calls(module)
    return bytes(module.as_bitcode())


def object_file(platform: Platform, bitcode: bytes) -> bytes:
    module, machine = _module_for(platform, bitcode)
    return bytes(machine.emit_object(module))


def _module_for(platform: Platform, bitcode: bytes) -> tuple[Any, Any]:
    """With its target machine."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    cpu, features = platform.cpu_and_features
    relocation = "static" if platform.system == "web" else "pic"
    machine = llvm.Target.from_triple(platform.triple).create_target_machine(
        cpu, features, opt=2, reloc=relocation, codemodel="small"
    )
    module = llvm.parse_bitcode(bitcode)
    module.triple, module.data_layout = platform.triple, str(machine.target_data)
    return module, machine


def _check_calls(module: Any) -> None:
    """Anything from outside would need a library, or might differ from one machine to the next."""
    declared = (
        each.name for each in (*module.functions, *module.global_variables) if each.is_declaration
    )
    if outside := [name for name in declared if not name.startswith("llvm.")]:
        sys.exit(f"The kernels call {', '.join(outside)}.")


if __name__ == "__main__":
    step, out, *given = sys.argv[1:]
    arguments = (PLATFORMS[given[0]], Path(given[1]).read_bytes()) if given else ()
    Path(out).write_bytes(globals()[step](*arguments))
