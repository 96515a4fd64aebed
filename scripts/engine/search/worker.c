#include "search/worker.h"

#include "base/path.h"
#include "proc/child.h"
#include "proc/lifeline.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The job's two paths, each with its NUL, and then its bytes follow this. */
typedef struct {
    Job job;
    uint64_t input_path_size, answer_path_size, bytes;
} Header;

static _Atomic uint64_t *first_wanted;
static uint64_t ticket_in_hand;

/* Waking the pool costs a tenth of a tiny case, so the results of quick ones travel together. */
static struct {
    int socket, count;
    Buf bytes;
} held;

static void send_held(void) {
    if (!write_exactly(held.socket, held.bytes.data, held.bytes.size))
        exit(EXIT_INTERRUPTED);
    held.bytes.size = 0;
    held.count = 0;
}

/* It is asked only while a program takes its time. */
static bool is_unwanted(void) {
    send_held();
    return ticket_in_hand < *first_wanted;
}

void worker_abandon_below(uint64_t ticket) {
    *first_wanted = ticket;
}

static size_t result_size(const Lineup *lineup) {
    return offsetof(Result, attempts) + (size_t)lineup->entrant_count * sizeof(Attempt);
}

static const char *receive_bytes(int socket, uint64_t size, Buf *into) {
    buf_cut(into, 0);
    buf_reserve(into, size);
    if (!read_exactly(socket, into->data, size))
        exit(EXIT_INTERRUPTED);
    return size ? into->data : NULL;
}

/* The input goes straight to its file: a program's peak memory starts at its parent's size. */
static void receive_job(int socket, Judge *judge, Header *header) {
    enum { CHUNK = 1 << 16 };
    static Buf input_path, answer_path, chunk;
    if (!read_exactly(socket, header, sizeof *header))
        exit(EXIT_INTERRUPTED);
    header->job.input_path = receive_bytes(socket, header->input_path_size, &input_path);
    header->job.answer_path = receive_bytes(socket, header->answer_path_size, &answer_path);
    file_clear(&judge->input);
    for (uint64_t left = header->bytes; left > 0; left -= MIN(left, CHUNK))
        file_append(&judge->input, receive_bytes(socket, MIN(left, CHUNK), &chunk),
                    MIN(left, CHUNK));
}

static void await_job(int socket) {
    if (held.count && held.count < WORKER_MOST_IN_HAND / 2 && lifeline_wait(socket, 0))
        return;
    send_held();
    while (!lifeline_wait(socket, 60))
        if (lifeline_is_cut())
            exit(EXIT_INTERRUPTED);
}

static _Noreturn void work(const Lineup *lineup, int socket) {
    static Result result;
    Judge *judge = NULL;
    held.socket = socket;
    runner_is_unwanted = is_unwanted;
    if (lineup->core_claims)
        system_take_own_core(lineup->core_claims);
    for (Header header;;) {
        await_job(socket);
        judge = judge ? judge : judge_create(lineup);
        receive_job(socket, judge, &header);
        ticket_in_hand = header.job.ticket;
        if (ticket_in_hand < *first_wanted)
            result = (Result){.job = header.job, .outcome = OUTCOME_ABANDONED};
        else
            judge_try(judge, &header.job, &result);
        buf_add(&held.bytes, &result, result_size(lineup));
        held.count++;
        if (result.outcome >= OUTCOME_FAILED || header.job.cold)
            send_held();
    }
}

Worker worker_start(const Lineup *lineup) {
    Worker worker = {.lineup = lineup};
    first_wanted = first_wanted ? first_wanted : system_shared_memory(sizeof *first_wanted);
    worker.pid = child_fork_helper(&worker.socket);
    if (worker.pid == 0)
        work(lineup, worker.socket);
    return worker;
}

/* If the worker is gone, worker_receive will say so. */
void worker_send(const Worker *worker, const Job *job) {
    enum { JOINED_BYTES = 1 << 14 };
    static Buf message;
    Header header = {*job, job->input_path ? strlen(job->input_path) + 1 : 0,
                     job->answer_path ? strlen(job->answer_path) + 1 : 0,
                     job->bytes ? job->bytes->size : 0};
    const char *bytes = job->bytes ? job->bytes->data : "";
    size_t joined = MIN(header.bytes, JOINED_BYTES);
    buf_cut(&message, 0);
    buf_add(&message, &header, sizeof header);
    buf_add(&message, job->input_path, header.input_path_size);
    buf_add(&message, job->answer_path, header.answer_path_size);
    buf_add(&message, bytes, joined);
    if (write_exactly(worker->socket, message.data, message.size) && joined < header.bytes)
        write_exactly(worker->socket, bytes + joined, header.bytes - joined);
}

/* A worker that gave up has said why, and only the first trouble is reported. */
bool worker_receive(const Worker *worker, Result *result) {
    if (read_exactly(worker->socket, result, result_size(worker->lineup)))
        return true;
    if (!lifeline_is_cut())
        die("a part of diverge stopped without a word; is the disk or the memory full?");
    return false;
}
