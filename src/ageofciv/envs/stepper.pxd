cpdef unsigned long long seed_after(unsigned long long seed) noexcept

@cython.final
@cython.no_gc
cdef class Row:
    cdef readonly State state
    cdef readonly unsigned long long seed, ended_seed
    cdef readonly list moves, ended_moves

@cython.final
cdef class Stepper:
    cdef State sample
    cdef Encoder encoder
    cdef Masker masker
    cdef RandomGenerator rng
    cdef object rivals
    cdef list codes
    cdef readonly list rows
    cdef float[:, ::1] observations, rewards
    cdef signed char[:, ::1] masks
    cdef signed char[::1] terminated
    cdef long long[::1] seats

    @cython.locals(row=Row)
    cpdef void reset(self, unsigned long long seed)
    @cython.locals(row=Row, following=Row, action=cython.longlong)
    cpdef void step(self, const long long[::1] actions)
    @cython.locals(like=State, has_events=bint, has_tiles=bint)
    cdef void deal(self, Py_ssize_t number, Row row, unsigned long long seed)
    cdef void let_rivals_play(self, Py_ssize_t number, Row row)
    cdef inline void report(self, Py_ssize_t number, State s) noexcept
    cdef void report_loss(self, Py_ssize_t number, State s) noexcept
    cdef inline void show(self, Py_ssize_t number, State s) noexcept
