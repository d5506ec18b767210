# Right for 1552: it tries every permutation.
from itertools import permutations
from math import prod

n = int(input())
board = [[int(c) if c.isdigit() else 64 - ord(c) for c in input().strip()] for _ in range(n)]


def score(choice):
    unseen, cycles = set(range(n)), 0
    while unseen:
        row, cycles = choice[unseen.pop()], cycles + 1
        while row in unseen:
            unseen.remove(row)
            row = choice[row]
    return prod(board[row][choice[row]] for row in range(n)) * (1 if cycles % 2 else -1)


scores = [score(choice) for choice in permutations(range(n))]
print(min(scores), max(scores), sep="\n")
