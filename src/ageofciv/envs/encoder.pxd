# C assumes that writing a byte can change anything, unless it is told that this pointer is apart.
cdef extern from *:
    ctypedef unsigned char* Bytes "unsigned char* __restrict"

@cython.locals(winners=int, share=double)
cpdef double reward_of(State s, int seat) noexcept nogil
cdef inline int from_observer(State s, int observer, int seat) noexcept nogil
cdef inline int large_amount(State s, int seat, int nth) noexcept nogil
cdef vectorized copy_as_floats(Bytes written, float* out, int size) noexcept nogil

@cython.final
cdef class Masker:
    cdef readonly int size
    cdef int bucket_bits, last_bucket
    cdef MoveList moves
    cdef int[::1] keys, actions, codes

    @cython.locals(bucket=int)
    cdef inline int bucket_of(self, long long code) noexcept nogil
    cpdef int action_of(self, int code) noexcept nogil
    @cython.locals(moves=MoveList, actions=list)
    cpdef list legal_actions(self, State s)
    @cython.locals(moves=MoveList)
    cpdef void fill(self, State s, signed char[::1] flags)
    @cython.locals(size=int, action=int)
    cdef void write(self, MoveList moves, Bytes flags, Bytes bits) noexcept nogil

@cython.final
cdef class Encoder:
    cdef readonly int size
    cdef int round, phase, to_move, start, market, market_coins, actions, events
    cdef int wonders_on_offer, innovations_on_offer, used, leaving, counts, leader, innovation, spent
    cdef int clockwise, is_ending, has_placed, extras, uses, decision, decision_kind, pending
    cdef int held, tokens, reserved, wars, spare_civs
    cdef int slot_count, limited_count, asker_count, list_count
    cdef int[::1] flag, slot, limited, asker, kind

    cdef void find_cards(self, CardArrays arrays, starts)
    cpdef void fill(self, State s, int observer, unsigned char[::1] out)
    @cython.locals(written=bytearray)
    cpdef void fill_floats(self, State s, int observer, float[::1] out)
    cdef void widen(self, State s, int observer, Bytes written, float* out) noexcept nogil
    cdef inline int amount_at(self, int row, int nth) noexcept nogil
    @cython.locals(size=int)
    cdef void write(self, State s, int observer, Bytes out) noexcept nogil
    cdef void write_marks(self, State s, int seat, int row, Bytes out) noexcept nogil
    cdef inline void write_offers(self, State s, int observer, Bytes out) noexcept nogil
    cdef inline void write_player(self, State s, int seat, int row, Bytes out) noexcept nogil
    cdef void write_tokens(self, State s, int seat, int card, int row, Bytes out) noexcept nogil
    cdef void write_spent(self, State s, int place, int first, int end, int row, Bytes out) noexcept nogil
    cdef inline void write_turn(self, State s, Bytes out) noexcept nogil
    @cython.locals(first=Py_ssize_t, flags=int, marks=cython.uchar)
    cdef inline void write_holdings(self, State s, int seat, int row, Bytes out) noexcept nogil
