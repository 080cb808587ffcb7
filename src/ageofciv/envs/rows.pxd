cpdef unsigned long long seed_after(unsigned long long seed) noexcept nogil

@cython.final
@cython.no_gc
cdef class Record:
    cdef readonly int count, room
    cdef int[::1] moves
    cdef short starts[KINDS + 1]
    cdef short cards[MAX_DEALT]

    cdef void begin(self, Deal deal) noexcept nogil
    cdef inline void add(self, int move) noexcept nogil
    cdef void copy_from(self, Record other) noexcept nogil
    cdef void make_room(self, int room)

@cython.final
@cython.no_gc
cdef class Row:
    cdef readonly State state
    cdef readonly Record record, ended
    cdef readonly bint has_ended, is_waiting
    cdef public int seat
    cdef public bint is_done
    cdef public unsigned long long chance, future

    cdef void make_room(self, int moves)
    cdef void copy_from(self, Row other)
    @cython.locals(twin=Row)
    cpdef Row saved(self)
    @cython.locals(top=int, first=int, size=int)
    cdef void shuffle(self, RandomGenerator rng) noexcept nogil

@cython.locals(deal=Deal, record=Record, row=Row)
cpdef Row row_of(State s, list piles, codes)
