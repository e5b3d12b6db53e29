"""What goes into a bundle, on every system. build.py runs PyInstaller on this."""

import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path, PurePath

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

HERE = Path(SPECPATH)  # noqa: F821  PyInstaller defines it.
ROOT = HERE.parents[1]
ICONS = ROOT / "build" / "bundle"

Files = list[tuple[str | Path, ...]]

# transformers has hundreds of architectures. The others go in as source, but are not analysed.
ARCHITECTURES = {"auto", "bert", "deberta_v2", "encoder_decoder", "gpt2", "llama"}
# Inkshift compiles no GPU kernel, so triton's gigabyte would lie idle. The rest are optional
# imports of libraries, which would come along if the environment happened to have them.
UNWANTED = (
    "triton",
    *("gguf", "tensorflow", "tensorflow_hub", "xllamacpp"),
    *("hypothesis", "mypy", "pandas", "pytest", "readline", "tkinter"),
)
UNUSED_FILES = (
    "direct_url.json",  # It names the folder that the bundle was built in.
    "torch/test/*",
    "torch/bin/test_*",
    "torch/bin/*Test",
    "torch/bin/protoc*",
    "libqgtk3.so",  # It would mix the desktop's GTK with the bundle's GLib.
)
# The builder's own copies of these must not hide the user's. Only the system's ALSA finds its
# PulseAudio and PipeWire plug-ins, and the rest belong with its C library, drivers and GTK.
FROM_THE_SYSTEM = (
    *("libasound.so", "libgcc_s.so", "libmvec.so", "libstdc++.so"),
    *("libcuda", "libgbm.so", "libnvidia"),
    *("libatk", "libcairo", "libgdk", "libgtk", "libpango"),
)


def own_modules() -> list[str]:
    """All of them, since converters and the window are found by name."""
    paths = (path for package in ("assistant", "ui") for path in (ROOT / package).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return sorted(name.removesuffix(".__init__") for name in names)


def architectures() -> set[str]:
    (folder,) = find_spec("transformers").submodule_search_locations
    return {path.parent.name for path in Path(folder, "models").glob("*/__init__.py")}


def architecture_modules() -> list[str]:
    """transformers imports these by name too."""
    (folder,) = find_spec("transformers").submodule_search_locations
    return sorted(
        f"transformers.models.{name}.{path.stem}"
        for name in ARCHITECTURES
        for path in Path(folder, "models", name).glob("[!_]*.py")
    )


def library_data() -> Files:
    return [
        *copy_metadata("inkshift", recursive=True),  # versions, entry points and licences
        *collect_data_files("transformers", include_py_files=True),
        *collect_data_files("kernels"),
        # Its quantiser puts a folder of source on the path, and imports from there.
        *collect_data_files("onnxruntime", include_py_files=True, excludes=["capi/*"]),
        *collect_data_files("sacrebleu", include_py_files=True),  # It imports tokenizers by name.
        *collect_data_files("whisper"),
        *collect_data_files("py3langid"),
        *collect_data_files("wordfreq", includes=["data/small_*", "data/large_en.*"]),
        # Collecting this package in the usual way would import it, and torch with it.
        (Path(find_spec("silero_vad").origin).with_name("data") / "*op15.onnx", "silero_vad/data"),
    ]


def cuda_libraries() -> Files:
    """torch loads them by name, and PyInstaller's hooks know only the layout of CUDA 12."""
    if find_spec("nvidia") is None:
        return []
    return collect_dynamic_libs("nvidia", search_patterns=["lib*.so", "lib*.so.*"])


def resources() -> Files:
    return [
        (str(place / path.relative_to(ROOT / folder)), str(path), "DATA")
        for folder, place in (("resources", Path("resources")), ("docs", Path("resources/docs")))
        for path in sorted((ROOT / folder).rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]


def used(files: Files) -> Files:
    return [
        (name, source, kind)
        for name, source, kind in files
        if not any(map(PurePath(name).match, UNUSED_FILES))
        and not (kind == "BINARY" and name.startswith(FROM_THE_SYSTEM))
    ]


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    binaries=cuda_libraries(),
    datas=[*library_data(), (ROOT / "LICENSE", "licences"), (HERE / "licences", "licences")],
    hiddenimports=[*own_modules(), "resources", *architecture_modules()],
    excludes=[
        *UNWANTED,
        *(f"transformers.models.{name}" for name in sorted(architectures() - ARCHITECTURES)),
    ],
    hooksconfig={"matplotlib": {"backends": ["svg"]}},
    # These read their own functions' source when they are imported.
    module_collection_mode=dict.fromkeys(("onnxscript", "peft", "whisper"), "pyz+py"),
)
code = PYZ(analysis.pure)


def program(name: str, *, console: bool) -> EXE:
    return EXE(
        code,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # A desktop may start it with no locale.
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=str(ICONS / "inkshift.ico") if sys.platform == "win32" else None,
        entitlements_file=str(HERE / "macos" / "entitlements.plist"),
    )


programs = [program("inkshift", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("inkshiftw", console=False))  # for the Start menu

files = used(analysis.binaries), used(analysis.datas), resources()
folder = COLLECT(*programs, *files, upx=False, name="inkshift")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Inkshift.app",
        icon=str(ICONS / "inkshift.icns"),
        bundle_identifier="local.inkshift.Inkshift",
        version=version("inkshift"),
        info_plist={
            "LSApplicationCategoryType": "public.app-category.productivity",
            "NSHighResolutionCapable": True,
            "NSMicrophoneUsageDescription": (
                "Inkshift turns your dictation into text. The sound never leaves this computer."
            ),
        },
    )
