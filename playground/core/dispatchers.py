"""Numba's compiler, without the work that our kernels do not need. It halves a first run's wait.

Users' own Numba functions are compiled as usual: every change lasts only while one of our kernels
holds Numba's lock.
"""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from numba.core import errors, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

from playground.core.kernel_cache import KernelCache, replaced
from playground.core.progress import note_compiling

_WRAPPER_PREFIX = "_ZN7cpython"

_usual_call_type = types.Function.get_call_type
_call_types: dict[object, tuple[Any, Any]] = {}


class Pipeline(CompilerBase):  # type: ignore[misc]
    """Numba's passes, but for those that fuse array expressions and inline closures."""

    def define_pipelines(self) -> list[Any]:
        manager = DefaultPassBuilder.define_nopython_pipeline(self.state)
        unused = NopythonRewrites, InlineClosureLikes
        manager.passes = [each for each in manager.passes if each[0] not in unused]
        manager.finalize()
        return [manager]


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A function that Python calls."""

    def compile(self, signature: Any) -> Any:
        cache = self._cache if isinstance(self._cache, KernelCache) else None
        if cache and cache.holds(signature):
            return super().compile(signature)
        note_compiling()
        claimed = cache.claimed if cache else nullcontext
        with claimed():
            pass  # While another process has it, our other threads may still use the compiler.
        with global_compiler_lock, claimed(), _shortcuts():
            return super().compile(signature)


class Subkernel(CPUDispatcher):  # type: ignore[misc]
    """A function that kernels call."""

    def get_call_template(self, arguments: Any, keywords: dict[str, Any]) -> Any:
        return super().get_call_template(
            tuple(map(_widened, arguments)),
            {name: _widened(each) for name, each in keywords.items()},
        )


def portable_ir(function: Any, signature: tuple[Any, ...]) -> tuple[str, bytes]:
    """A subkernel's symbol, and the bitcode of it and all that it calls, as Numba first wrote it.

    Optimising would build this machine's sizes and instructions into it. So no function that it
    calls may have been compiled in this process, or be a kernel.
    """
    with global_compiler_lock, _shortcuts(_PortableLibrary):
        function.dispatcher.compile(signature)
        result = function.dispatcher.overloads[signature]
        return result.fndesc.mangled_name, result.library._final_module.as_bitcode()


def _widened(kind: Any) -> Any:
    """A constant or an int32 would cost another compile, though Numba reckons in int64 anyway."""
    kind = types.unliteral(kind)
    return types.int64 if kind == types.int32 else kind


@contextmanager
def _shortcuts(library: type | None = None) -> Iterator[None]:
    # This builds Numba's runtime, which must not be affected.
    cpu_target.target_context.refresh()
    with (
        replaced(cpu_target.target_context.codegen(), "_library_class", library or _Library),
        replaced(types.Function, "get_call_type", _remembered_call_type),
        # Numba colours a message for each instruction, in case it should fail.
        replaced(errors, "_termcolor_inst", _NoColours()),
        ExitStack() as stack,
    ):
        # The compiler keeps most of the many objects that it makes.
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        yield


def _remembered_call_type(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
    """Numba tries every overload of an operator, each time that it meets one."""
    key = function, tuple(arguments), tuple(dict(keywords).items())
    if key not in _call_types:
        signature = _usual_call_type(function, context, arguments, keywords)
        _call_types[key] = signature, function.get_impl_key(signature)
    signature, implementation = _call_types[key]
    function._impl_keys[signature.args] = implementation
    return signature


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Optimised once, as a whole kernel, and only then turned into machine code.

    Numba does both for every function that a kernel calls, and again for each of its callers.
    """

    _is_kernel = False

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.name.startswith(_WRAPPER_PREFIX):
                # It only unpacks Python's arguments, and is often longer than the kernel.
                function.attributes.add("noinline")
                function.attributes.add("optnone")
                self._is_kernel = True
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        # Each function is tidied once here, and not again in every kernel that calls it.
        for function in module.functions:
            if not function.is_declaration and not function.name.startswith(_WRAPPER_PREFIX):
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        if self._is_kernel:
            passes, builder = self._codegen._module_pass_manager()
            passes.run(self._final_module, builder)

    def _finalize_final_module(self) -> None:
        if self._is_kernel:
            super()._finalize_final_module()
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return self._codegen if self._is_kernel else _NoMachineCode


class _PortableLibrary(_Library):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _NoColours:
    def __getattr__(self, _style: str) -> type[str]:
        return str


class _NoMachineCode:
    @staticmethod
    def set_env(_name: str, _environment: object) -> None:
        """There is no variable to set."""
