cdef inline long long rounded_shift(long long value, int bits) noexcept nogil
@cython.locals(largest=int)
cpdef int largest_size(short[::1] weights) noexcept

@cython.final
cdef class Network:
    cdef int[::1] starts, traits, amounts, row_starts, own_rows
    cdef int last_start
    cdef short[::1] meanings, own, roles, second, second_bias, output, output_bias, rows
    cdef readonly int row_count

@cython.locals(embedding=cython.short[EMBEDDING], total=cython.longlong, own=Py_ssize_t, start=Py_ssize_t, first=Py_ssize_t, nth=Py_ssize_t)
cdef void prepare_row(Network network, int row) noexcept nogil

@cython.final
cdef class Evaluator:
    cdef Network network
    cdef Features features
    cdef int points_to_come
    cpdef int final_points(self, State s, int seat) noexcept nogil

@cython.locals(sums=cython.short[FIRST_LAYER], starts=cython.Py_ssize_t[MAX_SUMMED_ROWS + 1], nth=Py_ssize_t, first=Py_ssize_t, unit=Py_ssize_t, total=int, output=cython.longlong, scaled=cython.longlong)
cdef vectorized predict(Evaluator evaluator, Network network, Features features) noexcept nogil
