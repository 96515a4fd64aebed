#include "search/corpus.h"

#include "base/hash.h"

#include <stdlib.h>

enum { MOST_NICHES = 512, KEPT = 4 };

typedef struct Niche {
    uint64_t key, met;
    Specimen kept[KEPT];
} Niche;

static uint64_t key_of(uint64_t cells, const Traits *answer) {
    int bits = bit_length(answer->largest);
    uint32_t words = answer->kinds / HAS_TEXT;
    bool is_prose = __builtin_popcount(words) > 2;
    uint64_t kinds = is_prose ? answer->kinds % HAS_TEXT + HAS_TEXT : answer->kinds;
    uint64_t amount = answer->largest < 8 ? answer->largest : 8 + (uint64_t)(bits + 4) / 8;
    return kinds << 16 | amount << 8 | (uint64_t)bit_length(cells);
}

Specimen *corpus_offer(Corpus *corpus, uint64_t cells, const Traits *answer) {
    uint64_t key = key_of(cells, answer);
    size_t at = 0;
    while (at < corpus->count && corpus->niches[at].key != key)
        at++;
    if (cells > LARGEST_SPECIMEN || at == MOST_NICHES)
        return NULL;
    if (corpus->count && answer->largest > corpus->largest_answer) {
        corpus->largest_answer = answer->largest;
        corpus->champion.answer_hash = answer->hash;
        return &corpus->champion;
    }
    if (at == corpus->count) {
        corpus->niches = xgrow(corpus->niches, &corpus->room, at + 1, sizeof(Niche));
        corpus->niches[corpus->count++] = (Niche){.key = key};
    }
    /* The kept ones are renewed now and then, so that changes can build on each other. */
    Niche *niche = &corpus->niches[at];
    uint64_t met = niche->met++;
    uint64_t place = met < KEPT ? met : hash_pair(key, met) % (8 * (uint64_t)KEPT);
    if (place >= KEPT)
        return NULL;
    niche->kept[place].answer_hash = answer->hash;
    return &niche->kept[place];
}

const Specimen *corpus_pick(const Corpus *corpus, Rng *rng) {
    if (corpus->largest_answer && rng_one_in(rng, 5))
        return &corpus->champion;
    const Niche *first = &corpus->niches[rng_upto(rng, corpus->count - 1)];
    const Niche *second = &corpus->niches[rng_upto(rng, corpus->count - 1)];
    const Niche *rarer = first->met <= second->met ? first : second;
    return &rarer->kept[rng_upto(rng, MIN(rarer->met, KEPT) - 1)];
}

void corpus_free(Corpus *corpus) {
    for (size_t i = 0; i < corpus->count * KEPT; i++)
        case_free(&corpus->niches[i / KEPT].kept[i % KEPT].c);
    case_free(&corpus->champion.c);
    free(corpus->niches);
    *corpus = (Corpus){0};
}
