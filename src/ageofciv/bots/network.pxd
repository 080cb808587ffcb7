cdef inline long long rounded_shift(long long value, int bits) noexcept

@cython.final
cdef class Network:
    cdef int[::1] starts, traits, amounts
    cdef short[::1] meanings, embeddings, scalars, roles, second, second_bias, output, output_bias, rows, is_ready
    cdef int blank_row
    @cython.locals(total=cython.longlong)
    cdef void embed(self, int thing) noexcept
    @cython.locals(total=cython.longlong)
    cdef void prepare(self, int row) noexcept

@cython.final
cdef class Evaluator:
    cdef Network network
    cdef Features features
    cdef short sums[FIRST_LAYER]
    cpdef int final_points(self, State s, int seat) noexcept
    cdef inline Py_ssize_t start_of(self, int nth) noexcept
    @cython.locals(unit=Py_ssize_t, nth=int)
    cdef void sum_rows(self) noexcept
    @cython.locals(first=Py_ssize_t, unit=Py_ssize_t, total=int, output=cython.longlong)
    cdef int points_to_come(self, int stage) noexcept
