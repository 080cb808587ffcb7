@cython.final
cdef class Rival:
    cdef Chooser chooser
    cdef bint is_ours

    cdef int move_in(self, Row row, MoveList moves, RandomGenerator rng) noexcept nogil

@cython.final
cdef class Stepper:
    cdef State sample
    cdef Encoder encoder
    cdef Masker masker
    cdef tuple rows
    cdef Py_ssize_t row_count
    cdef bint skips_forced, deals_again, is_compact, has_rivals, has_waiting
    cdef Rival first_rival, second_rival, third_rival
    cdef RandomGenerator rng
    cdef MoveList moves
    cdef Deal cards
    cdef float[:, ::1] floats, rewards
    cdef unsigned char[:, ::1] bytes, masks, legal
    cdef unsigned char[::1] terminated
    cdef long long[::1] seats
    cdef int[::1] orders

    @cython.locals(action=cython.longlong)
    cpdef Py_ssize_t take_actions(self, const long long[::1] actions, bint gives_up) except -2
    @cython.locals(row=Row)
    cdef inline bint is_done(self, Py_ssize_t number)
    cdef void obey_rows(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    cdef void obey(self, Row row, Py_ssize_t number) noexcept nogil
    cdef inline void clear_result(self, Row row, Py_ssize_t number) noexcept nogil
    cdef inline void play(self, Row row, int move) noexcept nogil
    @cython.locals(has_events=bint, has_tiles=bint)
    cdef void deal(self, Row row, Py_ssize_t number) noexcept nogil
    @cython.locals(move=int)
    cdef void go_on(self, Row row, Py_ssize_t number) noexcept nogil
    cdef int rivals_move(self, Row row) noexcept nogil
    cdef void finish(self, Row row, Py_ssize_t number) noexcept nogil
    @cython.locals(is_shown=bint)
    cdef bint show(self, Row row, Py_ssize_t number) noexcept nogil
    cdef void write(self, Row row, Py_ssize_t number) noexcept nogil
    @cython.locals(row=Row)
    cpdef list waiting_rows(self)
    @cython.locals(row=Row)
    cpdef void resume(self, Py_ssize_t number, list moves)
    @cython.locals(row=Row, source=Row, number=Py_ssize_t, mixed_seed=cython.ulonglong)
    cpdef void restore(self, list numbers, list saved, bint has_seeds, seed)
