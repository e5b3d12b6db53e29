import socket
import sys
from pathlib import Path

import av
import numpy as np
import pytest

from assistant.errors import InputError
from assistant.speech import recording
from assistant.speech.formats import is_audio
from assistant.speech.recording import open_recording, require_audio
from assistant.speech.sound import RATE
from tests.speech.voice import save, silence


def tone(seconds=4, rate=48_000, channels=2):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate, dtype=np.float32)
    return np.repeat(wave[:, None], channels, axis=1)


def read(path):
    with open_recording(path) as opened:
        return np.concatenate(list(opened.blocks()))


@pytest.mark.parametrize(
    ("name", "rate", "channels", "codec"),
    [
        ("a.wav", 8000, 1, "pcm_u8"),
        ("a.wav", 96_000, 6, "pcm_s24le"),
        ("a.flac", 44_100, 2, None),
        ("a.ogg", 48_000, 2, None),
        ("a.ogg", 44_100, 2, "vorbis"),
        ("a.mp3", 44_100, 2, None),
        ("née 1.m4a", 22_050, 1, None),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, rate, channels, codec):
    path = save(tmp_path / name, tone(4, rate, channels), rate, codec)
    assert is_audio(path.with_suffix(path.suffix.upper()))
    assert require_audio(path) == pytest.approx(4, abs=0.1)
    spectrum = np.abs(np.fft.rfft(read(path)[RATE : 3 * RATE])) / RATE
    assert (spectrum.argmax() / 2, spectrum.max()) == pytest.approx((440, 0.5), abs=0.05)


def test_the_content_decides_the_format(tmp_path):
    path = save(tmp_path / "a.flac", tone(), 48_000).rename(tmp_path / "a.mp3")
    assert len(read(path)) == 4 * RATE


def test_joined_files_may_differ_in_form(tmp_path):
    first = save(tmp_path / "a.mp3", tone(2, 44_100, 2), 44_100)
    second = save(tmp_path / "b.mp3", tone(2, 22_050, 1), 22_050)
    first.write_bytes(first.read_bytes() + second.read_bytes())
    assert len(read(first)) / RATE == pytest.approx(4, abs=0.3)


def test_a_wav_file_that_was_written_to_a_pipe_is_whole(tmp_path):
    path = save(tmp_path / "a.wav", tone(), 48_000)
    content = bytearray(path.read_bytes())
    for at in (4, content.index(b"data") + 4):
        content[at : at + 4] = b"\xff" * 4
    path.write_bytes(content)
    assert len(read(path)) == 4 * RATE


@pytest.mark.parametrize("suffix", [".wav", ".flac", ".ogg", ".mp3", ".m4a"])
@pytest.mark.parametrize("kind", ["empty", "text", "random", "header"])
def test_what_is_no_recording_is_refused(tmp_path, suffix, kind):
    path = save(tmp_path / f"a{suffix}", tone(1), 48_000)
    contents = {
        "empty": b"",
        "text": b"Dear Sam,\n" * 99,
        "random": np.random.default_rng(0).bytes(50_000),
        "header": path.read_bytes()[:40],
    }
    path.write_bytes(contents[kind])
    with pytest.raises(InputError, match=r"empty|damaged"):
        require_audio(path)


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "other.wav", tone(1), 48_000)
    (tmp_path / "a.mp3").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(InputError, match="is not WAV"):
        require_audio(tmp_path / "a.mp3")


@pytest.mark.parametrize("name", ["a.m3u8", "a.mp3"])
def test_a_playlist_reaches_no_server(tmp_path, name):
    with socket.create_server(("127.0.0.1", 0)) as server:
        entry = f"#EXTINF:1,\nhttp://127.0.0.1:{server.getsockname()[1]}/a.mp3"
        (tmp_path / name).write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n{entry}\n#EXT-X-ENDLIST\n")
        with pytest.raises(InputError, match="is not WAV"):
            require_audio(tmp_path / name)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.skipif(sys.platform == "win32", reason="a name cannot hold a colon")
@pytest.mark.parametrize("name", ["call 10:30.wav", "file:b.wav", "concat:b.wav|b.wav", "%d.wav"])
def test_a_name_is_never_an_address(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    save(Path("b.wav"), silence(1))
    with pytest.raises(InputError, match="cannot read"):
        require_audio(Path(name))
    save(Path("a.wav"), silence(3)).rename(name)
    assert len(read(Path(name))) == 3 * RATE


def test_a_video_gives_its_sound_if_it_has_any(tmp_path):
    def film(name, has_sound):
        with av.open(str(tmp_path / name), "w") as container:
            video = container.add_stream("mpeg4", rate=1, width=16, height=16)
            if has_sound:
                audio = container.add_stream("aac", rate=RATE, layout="mono")
                frame = av.AudioFrame.from_ndarray(silence(2).T, format="flt", layout="mono")
                frame.sample_rate, frame.pts = RATE, 0
                container.mux([*audio.encode(frame), *audio.encode(None)])
            picture = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8))
            container.mux([*video.encode(picture), *video.encode(None)])
        return tmp_path / name

    assert len(read(film("a.mp4", True))) / RATE == pytest.approx(2, abs=0.2)
    with pytest.raises(InputError, match="holds no sound"):
        require_audio(film("b.mp4", False))


def test_an_encoding_that_has_no_decoder_is_refused(tmp_path):
    path = save(tmp_path / "a.wav", silence(1))
    content = path.read_bytes()
    path.write_bytes(content[:20] + b"\x34\x12" + content[22:])
    with pytest.raises(InputError, match=r"damaged|is not WAV"):
        require_audio(path)


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [*((suffix, None) for suffix in (".wav", ".flac", ".ogg", ".mp3", ".m4a")), (".ogg", "vorbis")],
)
def test_half_a_file_is_never_passed_off_as_whole(tmp_path, suffix, codec):
    path = save(tmp_path / f"a{suffix}", tone(), 48_000, codec)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 5 // 8])
    with pytest.raises(InputError, match="damaged"):
        read(path)


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [(".mp3", None), (".w64", "pcm_s16le"), (".aiff", "pcm_s16be"), (".webm", "libopus")],
)
def test_a_file_without_its_last_second_is_not_whole(tmp_path, suffix, codec):
    path = save(tmp_path / f"a{suffix}", tone(12, channels=1), 48_000, codec)
    assert len(read(path)) / RATE == pytest.approx(12, abs=0.1)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 11 // 12])
    with pytest.raises(InputError, match="cut short"):
        read(path)


def test_an_ogg_file_that_stops_between_two_pages_is_not_whole(tmp_path):
    path = save(tmp_path / "a.ogg", tone(), 48_000)
    content = path.read_bytes()
    path.write_bytes(content[: content.index(b"OggS", len(content) // 2)])
    with pytest.raises(InputError, match="cut short"):
        read(path)


def test_a_wav_file_is_read_past_a_stale_length_but_not_into_a_tag(tmp_path):
    path = save(tmp_path / "a.wav", tone(4, RATE, 1))
    content = path.read_bytes()
    path.write_bytes(content + b"ID3" + bytes(RATE))
    assert len(read(path)) == 4 * RATE
    header = save(tmp_path / "b.wav", tone(1, RATE, 1)).read_bytes()[: content.index(b"data") + 8]
    path.write_bytes(header + content[len(header) :])
    assert require_audio(path) == pytest.approx(4)
    assert len(read(path)) == 4 * RATE


@pytest.mark.parametrize("suffix", [".flac", ".ogg", ".mp3", ".m4a"])
def test_a_hole_in_the_middle_is_reported(tmp_path, suffix):
    path = save(tmp_path / f"a{suffix}", tone(8), 48_000)
    content = bytearray(path.read_bytes())
    third = len(content) // 3
    content[third : 2 * third] = np.random.default_rng(0).bytes(third)
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        read(path)


def test_the_limit_on_length(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "LONGEST", 10)
    assert require_audio(save(tmp_path / "a.flac", silence(10))) == 10
    with pytest.raises(InputError, match="longer than two hours"):
        require_audio(save(tmp_path / "b.flac", silence(11)))
