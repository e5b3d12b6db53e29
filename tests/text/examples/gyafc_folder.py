"""A made-up corpus in GYAFC's layout."""

DOMAINS = ("Entertainment_Music", "Family_Relationships")
LINES = 6  # in each file, and one more that is too short


def sentence(domain, split, name, line):
    return f"This is line {line} of {name} in the {split} part of {domain[:6]}."


def make_gyafc(parent):
    root = parent / "GYAFC_Corpus"
    for domain in DOMAINS:
        for split in ("train", "tune", "test"):
            names = ["informal", "formal"]
            if split != "train":
                names += [f"{side}.ref{number}" for side in names for number in range(4)]
            (root / domain / split).mkdir(parents=True)
            for name in names:
                lines = [sentence(domain, split, name, line) for line in range(LINES)]
                (root / domain / split / name).write_text("\n".join([*lines, "Too short.", ""]))
    return root
