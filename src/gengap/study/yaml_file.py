"""Reading YAML 1.2, in which 1e-3 is a number, `no` is a word and a repeated key is an error."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from gengap.errors import BadInput, suggest
from gengap.study import limits


def read_yaml(path: Path) -> dict[str, Any]:
    yaml = YAML(typ="safe", pure=True)
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise BadInput(f"It is over {limits.FILE_BYTES:,} bytes. Use from/to for long sweeps.")
        # Text copied from a web page has no-break spaces, which YAML does not count as spaces.
        root = yaml.compose(path.read_text(encoding="utf-8-sig").replace("\xa0", " "))
        if not isinstance(root, MappingNode):
            raise BadInput("It holds no `key: value` lines. `gengap init` writes a study to start from.")
        _check_expansion(root)
        return dict(yaml.constructor.construct_document(root))
    except FileNotFoundError:
        raise BadInput(
            f"{path}: There is no such file. {suggest(path, path.parent.glob('*.y*ml'))}"
        ) from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Name a YAML file that can be read.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path}: It is not UTF-8 text. Save it as UTF-8.") from None
    except MarkedYAMLError as error:
        problem = str(error.problem).split(" with value")[0]
        hint = (
            "Indent with spaces." if "'\\t'" in problem else "Correct the YAML; quote text that has a colon."
        )
        raise BadInput(f"{path}: line {error.problem_mark.line + 1}: {problem}. {hint}") from None
    except RecursionError:
        raise BadInput(f"{path}: {_TOO_LARGE}") from None
    except (YAMLError, ValueError, TypeError) as error:
        raise BadInput(f"{path}: {' '.join(str(error).split())}") from None


_TOO_LARGE = (
    f"With its aliases expanded, it has over {limits.YAML_VALUES:,} values "
    f"or nests over {limits.YAML_DEPTH} deep. Write it more plainly."
)


def _check_expansion(root: Node) -> None:
    """Refuse aliases that multiply, or contain themselves, before anything is built from them."""
    pending, seen = [(root, 0)], 0
    while pending:
        node, depth = pending.pop()
        if isinstance(node, MappingNode):
            pending += [(part, depth + 1) for pair in node.value for part in pair]
        elif isinstance(node, SequenceNode):
            pending += [(item, depth + 1) for item in node.value]
        elif node.tag == "tag:yaml.org,2002:timestamp":
            node.tag = "tag:yaml.org,2002:str"  # a title that looks like a date is still a title
        seen += 1
        if seen + len(pending) > limits.YAML_VALUES or depth > limits.YAML_DEPTH:
            raise BadInput(_TOO_LARGE)
