"""Reads `objdump -d` for x86-64 or Thumb, and holds a function and all that it calls to a size."""

import argparse
import re
import sys


def frame(body: str) -> int:
    """Bytes of stack: the locals and the saved registers."""
    x86 = [int(size, 16) for size in re.findall(r"sub +\$0x(\w+),%rsp", body)] + [8] * len(re.findall(r"push +%", body))
    thumb = [int(size) for size in re.findall(r"sub\S*\tsp, (?:sp, )?#(\d+)", body)]
    thumb += [4 * len(names.split(",")) for names in re.findall(r"(?:push|stmdb)\S*\t(?:sp!, )?\{(.*)\}", body)]
    return sum(x86 + thumb)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("function")
    parser.add_argument("--code", type=int, required=True)
    parser.add_argument("--stack", type=int, required=True)
    args = parser.parse_args()
    bodies = dict(re.findall(r"^\w+ <(.+)>:\n((?:.+\n)+)", sys.stdin.read(), re.MULTILINE))
    reached = [args.function]
    for name in reached:
        callees = set(re.findall(r"<([^+>]+)>", bodies[name])) & bodies.keys()
        # A program that can panic at all pays for that once.
        reached += [callee for callee in callees if callee not in reached and "panic" not in callee]
    encodings = (re.findall(r"^ *\w+:\t([0-9a-f ]+)", bodies[name], re.MULTILINE) for name in reached)
    code = sum(len(digits.replace(" ", "")) // 2 for function in encodings for digits in function)
    stack = sum(frame(bodies[name]) for name in reached)
    print(f"{args.function}: {code} bytes of code and {stack} of stack, in {len(reached)} functions")
    if code > args.code or stack > args.stack:
        sys.exit(f"the limits are {args.code} and {args.stack}")


if __name__ == "__main__":
    main()
