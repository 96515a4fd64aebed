# How many pairs of the numbers add up to at most k? The solution here is wrong on purpose.
n: 2..2e5, k: 1..1e9
a[n]: 1..1e9 sorted
