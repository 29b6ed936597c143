"""The platforms that libraries are built for."""

from typing import NamedTuple


class Platform(NamedTuple):
    system: str
    processor: str
    triple: str
    """As LLVM names it."""
    target: str
    """As Zig does."""
    file: str

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def cpu_and_features(self) -> tuple[str, str]:
        """On x86-64, rounding needs SSE4.1, or it would call the C library."""
        return {
            "x86_64": ("x86-64-v2", ""),
            "arm64": ("generic", ""),
            "wasm32": ("generic", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"),
        }[self.processor]


WEB = Platform("web", "wasm32", "wasm32-unknown-unknown", "wasm32-freestanding", "land.wasm")
DESKTOPS = (
    Platform("linux", "x86_64", "x86_64-unknown-linux-gnu", "x86_64-linux-none", "libpg_land.so"),
    Platform("linux", "arm64", "aarch64-unknown-linux-gnu", "aarch64-linux-none", "libpg_land.so"),
    Platform("windows", "x86_64", "x86_64-w64-windows-gnu", "x86_64-windows-gnu", "pg_land.dll"),
    Platform("windows", "arm64", "aarch64-w64-windows-gnu", "aarch64-windows-gnu", "pg_land.dll"),
    Platform("macos", "x86_64", "x86_64-apple-macosx11.0", "x86_64-macos.11.0", "libpg_land.dylib"),
    Platform("macos", "arm64", "arm64-apple-macosx11.0", "aarch64-macos.11.0", "libpg_land.dylib"),
)
PLATFORMS = {each.name: each for each in (WEB, *DESKTOPS)}
