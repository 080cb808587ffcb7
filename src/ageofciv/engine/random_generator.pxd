cdef inline int scaled_below(unsigned long long word, int limit) noexcept nogil
cdef inline unsigned long long scramble(unsigned long long word) noexcept nogil

@cython.final
cdef class RandomGenerator:
    cdef unsigned long long counter
    cdef int order[MAX_SECTION]
    cpdef unsigned long long word(self) noexcept nogil
    cpdef int below(self, int limit) noexcept nogil
    cpdef list shuffled(self, list cards)
    cdef void permute(self, int size) noexcept nogil
