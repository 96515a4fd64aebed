# Interactive: find a hidden number from 1 to n with at most 30 questions "? x", each answered
# "<" if it is below x, or else ">=". Then print "! x". The solution here is wrong on purpose.
n: 1..1e9, hidden: 1..n
