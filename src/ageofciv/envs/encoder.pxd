@cython.locals(winners=int, share=double)
cpdef double reward_of(State s, int seat) noexcept
cdef inline int from_observer(State s, int observer, int seat) noexcept

@cython.final
cdef class Masker:
    cdef readonly int size
    cdef int last_bucket
    cdef MoveList moves
    cdef int[::1] keys, actions, codes

    @cython.locals(bucket=int)
    cdef inline int bucket_of(self, long long code) noexcept
    cpdef int action_of(self, int code) noexcept
    @cython.locals(moves=MoveList, actions=list)
    cpdef list legal_actions(self, State s)
    cpdef void fill(self, State s, signed char[:, ::1] rows, Py_ssize_t row) noexcept
    @cython.locals(moves=MoveList, size=int)
    cdef void write(self, State s, signed char* flags) noexcept

@cython.final
cdef class Encoder:
    cdef readonly int size
    cdef int round, phase, to_move, start, market, market_coins, actions, events
    cdef int wonders_on_offer, innovations_on_offer, used, leaving, counts, leader, innovation, spent
    cdef int clockwise, is_ending, has_placed, extras, uses, decision, decision_kind, pending
    cdef int held, tokens, reserved, wars, spare_civs
    cdef int slot_count, limited_count, asker_count, list_count
    cdef int[::1] place, peers, flag, flag_stride, slot, limited, asker, kind

    cpdef void fill(self, State s, int observer, float[:, ::1] rows, Py_ssize_t row) noexcept
    @cython.locals(size=int)
    cdef void write(self, State s, int observer, float* out) noexcept
    cdef inline int at(self, int row, int card) noexcept
    cdef inline void write_offers(self, State s, float* out) noexcept
    cdef inline void write_player(self, State s, int seat, int row, float* out) noexcept
    cdef void write_spent(self, State s, int place, int first, int end, int row, float* out) noexcept
    cdef void write_turn(self, State s, float* out) noexcept
    @cython.locals(first=int, has_tokens=bint, column=int)
    cdef inline void write_holdings(self, State s, int seat, int row, float* out) noexcept
