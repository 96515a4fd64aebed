#include "edit/oracle.h"

bool oracle_is_spent(const Oracle *oracle) {
    return seconds_now() > oracle->deadline;
}

Reply oracle_ask(Oracle *oracle, const Buf *text, const Measures *measures) {
    uint64_t key = hash_bytes(0, text->data, text->size);
    if (oracle_is_spent(oracle) || set_has(&oracle->invalid, key))
        return REPLY_INVALID;
    if (!set_add(&oracle->asked, key))
        return REPLY_PASSES;
    Reply reply = oracle->judge(oracle, text, measures);
    if (reply == REPLY_INVALID)
        set_add(&oracle->invalid, key);
    return reply;
}

void oracle_free(Oracle *oracle) {
    set_free(&oracle->asked);
    set_free(&oracle->invalid);
}
