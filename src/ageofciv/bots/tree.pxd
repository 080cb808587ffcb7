@cython.final
cdef class Tree:
    cdef readonly int size, nodes, edges
    cdef unsigned long long mask
    cdef unsigned long long[::1] key
    cdef int[::1] bucket, next_in_bucket, mover, first_edge, edges_end, visits, is_solved, points
    cdef int[::1] move, child, tries, uncertainty

    cdef inline void clear(self) noexcept nogil
    cdef inline bint is_full(self) noexcept nogil
    @cython.locals(is_current=bint)
    cdef inline int first_in_bucket(self, unsigned long long key) noexcept nogil
    cdef inline int find(self, unsigned long long key) noexcept nogil
    cdef inline int add_node(self, unsigned long long key) noexcept nogil
    cdef inline void add_edge(self, int move, int child, int uncertainty) noexcept nogil
    cdef inline void copy_points(self, int node, int source) noexcept nogil
