"""Called as `interactor INPUT LOG ANSWER`. It exits 0 to accept, and 1 to reject."""
import sys

with open(sys.argv[1]) as case:
    n, hidden = map(int, case.read().split())
print(n, flush=True)
for asked in range(31):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdigit():
        sys.exit("expected '? x' or '! x'")
    if words[0] == "!":
        sys.exit(0 if int(words[1]) == hidden else f"the number was {hidden}")
    print("<" if hidden < int(words[1]) else ">=", flush=True)
sys.exit("more than 30 questions")
