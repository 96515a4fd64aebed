# What the tests of the spec language share.

# refuses SPEC MESSAGE: SPEC is a printf format.
refuses() {
    # shellcheck disable=SC2059 # so that tests can write \n
    printf "$1" >s.spec
    status=0 && "$GEN" print s.spec 1 0 >out 2>err || status=$?
    same "$status" 2 && has "$2"
}

# rule SPEC VALID INVALID MESSAGE: the first three are printf formats.
rule() {
    # shellcheck disable=SC2059 # so that tests can write \n
    printf "$1\n" >s.spec && printf -- "$2" >good && printf -- "$3" >bad
    "$GEN" check s.spec good >out 2>err || fail "rejected: $2"
    status=0 && "$GEN" check s.spec bad >out 2>err || status=$?
    same "$status" 1 && has "$4"
    for number in 0 9 29 max; do "$GEN" print s.spec 1 "$number" | "$GEN" check s.spec -; done
}
