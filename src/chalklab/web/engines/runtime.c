// What every engine's extension module starts with: the memory that Numba's code expects, and the
// reading of arguments. `wrappers.py` writes the rest. There are no headers to include, so the few
// parts of the stable interfaces of Python and NumPy 2 that it uses are declared here.

typedef __SIZE_TYPE__ size_t;
typedef long long int64;
#define NULL ((void *)0)

void *malloc(size_t), *realloc(void *, size_t), free(void *);

typedef struct Object { long references; struct Object *type; } Object;
typedef struct { const char *name; void *function; int flags; const char *doc; } Method;
typedef struct {
  Object head; void *init; long index; Object *copy;
  const char *name, *doc; long size; Method *methods; void *slots, *traverse, *clear, *free;
} Module;
enum { FAST_CALL = 0x80 };

extern Object *PyExc_MemoryError, *PyExc_RuntimeError, *PyExc_TypeError;
Object *PyByteArray_FromStringAndSize(const void *, long), *Py_BuildValue(const char *, ...);
Object *PyErr_Format(Object *, const char *, ...), *PyErr_Occurred(void);
Object *PyImport_ImportModule(const char *), *PyModuleDef_Init(Module *);
Object *PyObject_CallMethod(Object *, const char *, const char *, ...);
Object *PyObject_GetAttrString(Object *, const char *), *PyTuple_GetItem(Object *, long);
Object *PyBool_FromLong(long);
double PyFloat_AsDouble(Object *);
int64 PyLong_AsLongLong(Object *);
long PyTuple_Size(Object *);
int PyObject_IsTrue(Object *), PyType_IsSubtype(Object *, Object *);
void PyErr_Clear(void), Py_DecRef(Object *);

typedef struct {
  Object head, *scalar; char kind, letter, byte_order, unused; int number; int64 flags; long size;
} Dtype;
typedef struct {
  Object head; char *data; int dimensions; long *shape, *strides; Object *base; Dtype *dtype;
  int flags;
} Array;
enum { CONTIGUOUS = 0x1, WRITABLE = 0x400 };

static Object *numpy, *ndarray;

// Memory

// The head of an array or a list that a kernel has made. A list's data lies apart, so it can grow.
typedef struct { int references; void *data, *apart; void (*destroy)(void *); } Block;

static int out_of_memory;

// Numba counts in 64 bits, and a size that is cut down to 32 would be overrun.
static void *allocate(void *old, int64 size) {
  void *found = size >= 0 && size < 1LL << 31 ? realloc(old, size ? size : 1) : NULL;
  out_of_memory |= !found;
  return found;
}

Block *NRT_MemInfo_alloc_aligned(int64 size, unsigned alignment) {
  Block *block = allocate(NULL, size < 0 ? size : size + sizeof(Block) + alignment);
  if (block) *block = (Block){1, (void *)(((size_t)(block + 1) + alignment - 1) & -alignment)};
  return block;
}

Block *NRT_MemInfo_new_varsize_dtor(int64 size, void (*destroy)(void *)) {
  void *data = allocate(NULL, size);
  Block *block = data ? allocate(NULL, sizeof(Block)) : NULL;
  if (block) *block = (Block){1, data, data, destroy};
  else free(data);
  return block;
}

void *NRT_MemInfo_varsize_realloc(Block *block, int64 size) {
  void *data = allocate(block->apart, size);
  if (data) block->data = block->apart = data;
  return data;
}

void release_block(Block *block) {
  if (!block || --block->references) return;
  if (block->destroy) block->destroy(block->data);
  free(block->apart);
  free(block);
}

// Numba reshapes only contiguous arrays, so the new strides follow from the new shape.
int numba_attempt_nocopy_reshape(int64 old_dimensions, int64 *old_shape, int64 *old_strides,
                                 int64 dimensions, int64 *shape, int64 *strides, int64 stride,
                                 int by_columns) {
  for (int step = 0; step < dimensions; step++) {
    int axis = by_columns ? step : dimensions - 1 - step;
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return 1;
}

// Arguments

static int is_array(Object *given, int dimensions, char kind, long size) {
  if (given->type != ndarray && !PyType_IsSubtype(given->type, ndarray)) return 0;
  Array *array = (Array *)given;
  Dtype *dtype = array->dtype;
  return array->dimensions == dimensions && dtype->kind == kind && dtype->size == size &&
         dtype->byte_order != '>' && array->flags & CONTIGUOUS && array->flags & WRITABLE;
}

static int64 item_count(Array *array) {
  int64 count = 1;
  for (int axis = 0; axis < array->dimensions; axis++) count *= array->shape[axis];
  return count;
}

static Object *no_signature(const char *kernel) {
  return PyErr_Format(PyExc_TypeError, "%s: no declared signature fits these arguments", kernel);
}

// Results

// Numba's code returns 0, or -2 with None. Anything else is an exception.
static int failed(int status, const char *kernel) {
  if (status == 0 || status == -2) return 0;
  PyErr_Format(out_of_memory ? PyExc_MemoryError : PyExc_RuntimeError, "%s failed", kernel);
  out_of_memory = 0;
  return 1;
}

static Object *new_array(Block *block, void *data, long bytes, Object *shape, const char *dtype) {
  Object *copy = PyByteArray_FromStringAndSize(data, bytes);
  release_block(block);
  return PyObject_CallMethod(numpy, "ndarray", "NsN", shape, dtype, copy);
}

static Object *new_named_tuple(const char *module_name, const char *name, Object *fields) {
  Object *module = fields ? PyImport_ImportModule(module_name) : NULL;
  Object *made = module ? PyObject_CallMethod(module, name, "O", fields) : NULL;
  Py_DecRef(module);
  Py_DecRef(fields);
  return made;
}

static Object *start_module(Module *module) {
  numpy = PyImport_ImportModule("numpy");
  ndarray = numpy ? PyObject_GetAttrString(numpy, "ndarray") : NULL;
  return ndarray ? PyModuleDef_Init(module) : NULL;
}
