/* One of each kind of declaration that binding generators are known to get wrong. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef _WIN32
#define __stdcall
#endif

#define TOP 0x8000000000000000ULL
#define BOTTOM INT64_MIN
#define ANY (~0u)
#define PERM 0640
#define THIRD (1.0f / 3)
#define PI_ISH 3.14159
#define TINY -1e-300
#define TEXT "quote \" slash \\ brace {} percent %s tab \t zero \0 end */ 名 \xe2\x80\xae"

typedef enum Side { LEFT, RIGHT } Side;
enum Level { LOW = 0, HIGH = 1, DEFAULT = LOW };
typedef enum { OFF, ON } Switch;
enum Top { TOP_BIT = 0x80000000u };

/**
 * Reads items[i] into a List<Item>.
 *
 *      not_a_doctest();
 */
struct Size {
    int32_t w; /*!< width */
    int32_t h; ///< height
};
struct __attribute__((packed, aligned(8))) Wire { uint8_t tag; uint32_t len; };
struct Flags { uint32_t live : 1; uint32_t kind : 3; };
struct Value { uint8_t tag; union { int64_t i; double d; }; };
struct Node { struct Node *next; float matrix[2][3]; long count; void (*hooks[2])(struct Node *); };
struct Words { int32_t dyn, gen, type, range; };
typedef void Visit(const struct Node *node);
typedef float Vector[3];
typedef struct { int32_t x; } *Anonymous;
typedef void Nothing;

struct Api {
    uint32_t struct_size;
    // Accepts mods/*/data
    void (*await)(void *self, int32_t crate);
    void (*name)(void);
    void (*rename)(const char *name, float u1);
    void (*unnamed)(void *, int32_t arg0, const char *);
    uint8_t (*ready)(void);
    void *reserved[2];
    int32_t (__stdcall *ping)(int32_t n);
    int32_t (*print)(const char *format, ...);
    void (*print_list)(const char *format, va_list args);
    void (*send)(const struct Wire *wire, struct Flags *flags);
    void (*send_copy)(struct Flags flags);
    struct Value (*convert)(struct Value value, Switch on, enum Top top);
    enum Level (*level)(Side side, struct Words words);
    Visit *visit;
    Nothing (*walk)(Visit visit, const Vector from, Anonymous anonymous);
    void (*(*lookup)(const char *const *path))(int32_t);
};
