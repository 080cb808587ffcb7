@cython.locals(floats=cython.p_float)
cpdef as_floats(short[::1] weights)
@cython.locals(integers=cython.short[::1])
cpdef as_integers(float[::1] weights)
cdef inline float within(float value, float lowest, float highest) noexcept
@cython.locals(parts=cython.float[LANES], start=Py_ssize_t, lane=Py_ssize_t)
cdef inline float dot(float* first, float* second, Py_ssize_t count) noexcept
cdef inline void add_multiple(float* sums, float factor, float* numbers, Py_ssize_t count) noexcept
cdef inline void clear(float* numbers, Py_ssize_t count) noexcept

@cython.final
cdef class Layer:
    cdef readonly tuple arrays
    cdef Py_ssize_t size
    cdef float *weights
    cdef float *means
    cdef float *squares
    cdef float *slopes

@cython.locals(limit=float, quick=float, slow=float, tiny=float, floor=float, slope=float, mean=float, square=float, weight=float)
cdef inline void descend(Layer layer, Py_ssize_t start, Py_ssize_t count, float* slopes, float rate) noexcept

@cython.final
cdef class Lesson:
    cdef int[::1] rows, own, starts, stages, labels, trait_starts, traits, amounts, order
    cdef short[::1] columns
    cdef readonly int count
    @cython.locals(last=int, other=int)
    cpdef void shuffle(self, RandomGenerator rng) noexcept

@cython.final
cdef class Learner:
    cdef Layer meanings, roles, own, second, second_bias, output, output_bias
    cdef bint learns_traits
    cdef float outlier
    cdef double error
    cdef list arrays, base_of
    cdef float *bases
    cdef float *rows
    cdef float *slopes
    cdef float *embeddings
    cdef short[::1] is_seen
    cpdef double study(self, Lesson lesson, int first, int end) noexcept
    @cython.locals(rate=float)
    cpdef void step(self, Lesson lesson, dict rates)

cdef vectorized step_layer(Layer layer, float rate) noexcept
cdef inline void compose_base(Learner learner, Lesson lesson, Py_ssize_t column) noexcept
@cython.locals(limit=float)
cdef void compose_row(Learner learner, Lesson lesson, Py_ssize_t column) noexcept
@cython.locals(first=cython.float[FIRST_LAYER], by_first=cython.float[FIRST_LAYER], second=cython.float[SECOND_LAYER], limit=float, pull=float, output=float, total=float, error=float, by_output=float, by_second=float, neuron=Py_ssize_t)
cdef vectorized study_position(Learner learner, Lesson lesson, Py_ssize_t position) noexcept
@cython.locals(limit=float, is_stuck=bint)
cdef vectorized step_row(Learner learner, Lesson lesson, Py_ssize_t column, float rate) noexcept
@cython.locals(by_embedding=cython.float[EMBEDDING], limit=float, slope=float, start=Py_ssize_t)
cdef inline void add_trait_slopes(Learner learner, Lesson lesson, Py_ssize_t column) noexcept
