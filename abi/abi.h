/*
 * The ABI between Pier and its mods, version 2.
 *
 * Binary-compatible with sdk/abi.h of Pier 26.51.2 (github.com/Maskviva/Pier, Apache-2.0), which
 * defines the names, types and values. The comments are piergen's own.
 *
 * A slot may be called only if struct_size reaches past it and it is not NULL. Whoever makes a buffer
 * frees it, results come through sinks during the call, and nothing may unwind into the host.
 */

#ifndef PIER_ABI_H
#define PIER_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PIER_MAIN_LINKAGE extern "C"
extern "C" {
#else
#define PIER_MAIN_LINKAGE
#endif

#ifdef _WIN32
#define PIER_MAIN_EXPORT PIER_MAIN_LINKAGE __declspec(dllexport)
#else
#define PIER_MAIN_EXPORT PIER_MAIN_LINKAGE __attribute__((visibility("default")))
#endif

/** The version of this ABI. An append leaves it as it is. */
#define PIER_ABI_VERSION 2u
/** The oldest version of a mod that a host of this version loads. */
#define PIER_ABI_MIN_SUPPORTED 2u
/** The name under which a mod exports its PierMainFn. */
#define PIER_MAIN_SYMBOL "pier_main"
/** Set in the flags of a client, and of a mod built for one. */
#define PIER_FLAG_CLIENT 0x1u

#define PIER_SERVICE_OK 0        /* The service answered. */
#define PIER_SERVICE_NOT_FOUND 1 /* No mod provides the service. */
#define PIER_SERVICE_ERROR 2     /* The service failed, and its reply says why. */
#define PIER_SERVICE_REFUSED 3   /* The host did not make the call. */

/** The version of the lane protocol. */
#define PIER_LANE_PROTOCOL 1u

#define PIER_LANE_OK 0          /* The lane is leased. */
#define PIER_LANE_NOT_FOUND 1   /* No mod publishes the lane. */
#define PIER_LANE_FINGERPRINT 2 /* The lane has another fingerprint. */
#define PIER_LANE_REFUSED 3     /* The host gave no lease. */

#define PIER_PKT_INBOUND 0  /* The packet was received. */
#define PIER_PKT_OUTBOUND 1 /* The packet is being sent. */

#define PIER_PKT_MASK_INBOUND (1 << PIER_PKT_INBOUND)   /* Hooks received packets. */
#define PIER_PKT_MASK_OUTBOUND (1 << PIER_PKT_OUTBOUND) /* Hooks packets being sent. */

#define PIER_PKT_PASS 0    /* The packet goes on unchanged. */
#define PIER_PKT_REPLACE 1 /* The packet goes on with the hook's changes. */
#define PIER_PKT_DROP 2    /* The packet is discarded. */

#define PIER_REGISTRY_BLOCKS 0   /* The block types. */
#define PIER_REGISTRY_ITEMS 1    /* The item types. */
#define PIER_REGISTRY_ENTITIES 2 /* The entity types. */

/** The numeric properties of a player. */
enum PierPlayerNumProp {
    PIER_PPROP_GAME_TYPE = 0,
    PIER_PPROP_LEVEL = 1,
    PIER_PPROP_EXPERIENCE = 2,
    PIER_PPROP_HUNGER = 3,
    PIER_PPROP_SATURATION = 4,
    PIER_PPROP_EXHAUSTION = 5,
    PIER_PPROP_XP_NEEDED_NEXT_LEVEL = 6,
    PIER_PPROP_LUCK = 7,
    PIER_PPROP_SELECTED_SLOT = 8,
    PIER_PPROP_IS_OPERATOR = 9,
    PIER_PPROP_CAN_USE_OPERATOR_BLOCKS = 10,
    PIER_PPROP_IS_FLYING = 11,
    PIER_PPROP_CAN_JUMP = 12,
    PIER_PPROP_IS_EMOTING = 13,
    PIER_PPROP_IS_IN_RAID = 14,
    PIER_PPROP_IS_HURT = 15,
    PIER_PPROP_IS_SCOPING = 16,
    PIER_PPROP_CAN_SLEEP = 17,
    PIER_PPROP_HAS_RESPAWN_POSITION = 18,
    PIER_PPROP_CLIENT_SUB_ID = 19,
    PIER_PPROP_CAN_USE_ABILITY = 20,
    PIER_PPROP_DIRECTION = 21,
    PIER_PPROP_CHUNK_RADIUS = 22,
    PIER_PPROP_NETWORK_RTT = 23,
    PIER_PPROP_PLATFORM = 24,
    PIER_PPROP_ENCHANTMENT_SEED = 25,
    PIER_PPROP_IS_USING_ITEM = 26,
    PIER_PPROP_IS_BLOCKING = 27,
    PIER_PPROP_IS_GLIDING = 28,
    PIER_PPROP_IS_SWIMMING = 29,
    PIER_PPROP_PERMISSION_LEVEL = 30,
    PIER_PPROP_SCORE = 31,
    PIER_PPROP_FALL_DISTANCE = 32,
    PIER_PPROP_IS_DEAD = 33,
    PIER_PPROP_HAS_DIED_BEFORE = 34,
    PIER_PPROP_DIMENSION = 35,
};

/** The text properties of a player. */
enum PierPlayerStrProp {
    PIER_PSTR_REAL_NAME = 0,
    PIER_PSTR_UUID = 1,
    PIER_PSTR_XUID = 2,
    PIER_PSTR_IP_AND_PORT = 3,
    PIER_PSTR_LOCALE_CODE = 4,
    PIER_PSTR_NAME_TAG = 5,
    PIER_PSTR_LAST_DEATH_POS = 6,
    PIER_PSTR_LAST_DEATH_DIMENSION = 7,
    PIER_PSTR_NETWORK_STATUS = 8,
    PIER_PSTR_PLATFORM_ONLINE_ID = 9,
    PIER_PSTR_RESPAWN_POS = 10,
};

/** The verbs for a player. */
enum PierPlayerAction {
    PIER_PACT_SET_ABILITY = 0,
    PIER_PACT_CAN_USE_ABILITY = 1,
    PIER_PACT_SET_SELECTED_SLOT = 2,
    PIER_PACT_GIVE_ITEM = 3,
    PIER_PACT_SET_SPAWN_POINT = 4,
    PIER_PACT_CLEAR_TITLE = 5,
    PIER_PACT_SET_TITLE = 6,
    PIER_PACT_ADD_EXPERIENCE = 7,
    PIER_PACT_ADD_LEVELS = 8,
    PIER_PACT_START_COOLDOWN = 9,
    PIER_PACT_START_RIDING = 10,
    PIER_PACT_STOP_RIDING = 11,
    PIER_PACT_ATTACK = 12,
    PIER_PACT_DROP = 13,
    PIER_PACT_INTERACT = 14,
    PIER_PACT_START_USING_ITEM = 15,
    PIER_PACT_STOP_USING_ITEM = 16,
    PIER_PACT_SET_CHUNK_RADIUS = 17,
    PIER_PACT_SET_ENCHANTMENT_SEED = 18,
    PIER_PACT_REGISTER_TRACKED_BOSS = 19,
    PIER_PACT_UNREGISTER_TRACKED_BOSS = 20,
    PIER_PACT_PLAY_EMOTE = 21,
    PIER_PACT_RESEND_ALL_CHUNKS = 22,
    PIER_PACT_OPEN_INVENTORY = 23,
    PIER_PACT_SIDEBAR_SET = 24,
    PIER_PACT_SIDEBAR_CLEAR = 25,
    PIER_PACT_SET_PERMISSION_LEVEL = 26,
};

/** The numeric properties of an actor. */
enum PierActorNumProp {
    PIER_APROP_POS_X = 0,
    PIER_APROP_POS_Y = 1,
    PIER_APROP_POS_Z = 2,
    PIER_APROP_ROT_PITCH = 3,
    PIER_APROP_ROT_YAW = 4,
    PIER_APROP_DIMENSION = 5,
    PIER_APROP_HEALTH = 6,
    PIER_APROP_MAX_HEALTH = 7,
    PIER_APROP_IS_ALIVE = 8,
    PIER_APROP_IS_ON_GROUND = 9,
    PIER_APROP_IS_IN_WATER = 10,
    PIER_APROP_IS_IN_LAVA = 11,
    PIER_APROP_IS_ON_FIRE = 12,
    PIER_APROP_IS_INVISIBLE = 13,
    PIER_APROP_IS_SNEAKING = 14,
    PIER_APROP_IS_BABY = 15,
    PIER_APROP_IS_RIDING = 16,
    PIER_APROP_IS_TAME = 17,
    PIER_APROP_SPEED = 18,
    PIER_APROP_VIEW_X = 19,
    PIER_APROP_VIEW_Y = 20,
    PIER_APROP_VIEW_Z = 21,
    PIER_APROP_VEL_X = 22,
    PIER_APROP_VEL_Y = 23,
    PIER_APROP_VEL_Z = 24,
    PIER_APROP_HEAD_X = 25,
    PIER_APROP_HEAD_Y = 26,
    PIER_APROP_HEAD_Z = 27,
    PIER_APROP_FEET_X = 28,
    PIER_APROP_FEET_Y = 29,
    PIER_APROP_FEET_Z = 30,
    PIER_APROP_FALL_DISTANCE = 31,
    PIER_APROP_IS_PERSISTENT = 32,
    PIER_APROP_IS_LEASHED = 33,
    PIER_APROP_IS_INVULNERABLE = 34,
    PIER_APROP_VARIANT = 35,
    PIER_APROP_MARK_VARIANT = 36,
    PIER_APROP_SCALE = 37,
    PIER_APROP_BRIGHTNESS = 38,
    PIER_APROP_RADIUS = 39,
    PIER_APROP_HAS_TOTEM = 40,
    PIER_APROP_IS_IN_RAIN = 41,
    PIER_APROP_IS_IN_SNOW = 42,
    PIER_APROP_IS_IN_THUNDERSTORM = 43,
    PIER_APROP_IS_FROZEN = 44,
    PIER_APROP_IS_IN_LOVE = 45, /**< Has no answer on BDS 1.26.40 and later. */
    PIER_APROP_DEATH_TIME = 46,
    PIER_APROP_HAS_PASSENGER = 47,
};

/** The text properties of an actor. */
enum PierActorStrProp {
    PIER_ASTR_TYPE_NAME = 0,
    PIER_ASTR_NAME_TAG = 1,
    PIER_ASTR_SCORE_TAG = 2,
    PIER_ASTR_FILTERED_NAME = 3,
};

/** The verbs for an actor. */
enum PierActorAction {
    PIER_AACT_KILL = 0,
    PIER_AACT_DESPAWN = 1,
    PIER_AACT_HEAL = 2,
    PIER_AACT_SET_ON_FIRE = 3,
    PIER_AACT_TELEPORT = 4,
    PIER_AACT_SET_NAME_TAG = 5,
    PIER_AACT_ADD_TAG = 6,
    PIER_AACT_REMOVE_TAG = 7,
    PIER_AACT_HAS_TAG = 8,
    PIER_AACT_ADD_EFFECT = 9,
    PIER_AACT_REMOVE_EFFECT = 10,
    PIER_AACT_CLEAR_EFFECTS = 11,
    PIER_AACT_HURT = 12,
    PIER_AACT_ATTRIBUTE_GET = 13,
    PIER_AACT_SET_VARIANT = 14,
    PIER_AACT_SET_MARK_VARIANT = 15,
    PIER_AACT_SET_PERSISTENT = 16,
    PIER_AACT_SET_LEASH_HOLDER = 17,
    PIER_AACT_SET_INVISIBLE = 18,
    PIER_AACT_SET_SNEAKING = 19,
    PIER_AACT_SET_NAME_TAG_VISIBLE = 20,
    PIER_AACT_SET_TARGET = 21,
    PIER_AACT_SET_OWNER = 22,
    PIER_AACT_BURN = 23,
    PIER_AACT_STOP_FIRE = 24,
    PIER_AACT_SET_VELOCITY = 25,
    PIER_AACT_APPLY_IMPULSE = 26,
    PIER_AACT_SET_SCORE_TAG = 27,
    PIER_AACT_SET_SKIN_ID = 28,
    PIER_AACT_SET_STRENGTH = 29,
    PIER_AACT_REMOVE_ALL_PASSENGERS = 30,
    PIER_AACT_EXECUTE_EVENT = 31,
    PIER_AACT_SET_ROTATION = 32,
};

/** The numeric properties of a block. */
enum PierBlockNumProp {
    PIER_BPROP_IS_AIR = 0,
    PIER_BPROP_DATA = 1,
    PIER_BPROP_BLOCK_ITEM_ID = 2,
    PIER_BPROP_IS_CRAFTING_BLOCK = 3,
    PIER_BPROP_IS_INTERACTIVE_BLOCK = 4,
    PIER_BPROP_HAS_BLOCK_ENTITY = 5,
    PIER_BPROP_LIGHT = 6,
    PIER_BPROP_LIGHT_EMISSION = 7,
    PIER_BPROP_DESTROY_SPEED = 8,
    PIER_BPROP_EXPLOSION_RESISTANCE = 9,
    PIER_BPROP_FRICTION = 10,
    PIER_BPROP_IS_CONTAINER = 11,
    PIER_BPROP_IS_DOOR = 12, /**< Has no answer on BDS 1.26.40 and later. */
    PIER_BPROP_IS_FENCE = 13,
    PIER_BPROP_IS_RAIL = 14,
    PIER_BPROP_IS_SLAB = 15,
    PIER_BPROP_IS_STAIR = 16, /**< Has no answer on BDS 1.26.40 and later. */
    PIER_BPROP_IS_WALL = 17,
    PIER_BPROP_IS_CROP = 18,
    PIER_BPROP_IS_UNBREAKABLE = 19,
    PIER_BPROP_REDSTONE_SIGNAL = 20,
    PIER_BPROP_COMPARATOR_SIGNAL = 21,
    PIER_BPROP_IS_SIGNAL_SOURCE = 22,
    PIER_BPROP_VARIANT = 23,
    PIER_BPROP_BURN_ODDS = 24,
    PIER_BPROP_FLAME_ODDS = 25,
    PIER_BPROP_BOUNCINESS = 26,
    PIER_BPROP_IS_SOLID = 27,
    PIER_BPROP_REQUIRES_TOOL = 28,
};

/** The text properties of a block. */
enum PierBlockStrProp {
    PIER_BSTR_TYPE_NAME = 0,
    PIER_BSTR_SNBT = 1,
    PIER_BSTR_DESCRIPTION_ID = 2,
    PIER_BSTR_DEBUG_STRING = 3,
    PIER_BSTR_TAGS = 4,
    PIER_BSTR_STATE = 5,
    PIER_BSTR_COLLISION_SHAPE = 6,
    PIER_BSTR_OUTLINE_SHAPE = 7,
    PIER_BSTR_DISPLAY_NAME = 8,
};

/** The verbs for a block. */
enum PierBlockAction {
    PIER_BACT_HAS_TAG = 0,
    PIER_BACT_GET_STATE = 1,
    PIER_BACT_POP_RESOURCE = 2,
    PIER_BACT_AS_ITEM = 3,
};

/** The numeric properties of an item stack. */
enum PierItemNumProp {
    PIER_IPROP_COUNT = 0,
    PIER_IPROP_MAX_STACK_SIZE = 1,
    PIER_IPROP_AUX_VALUE = 2,
    PIER_IPROP_ID = 3,
    PIER_IPROP_DAMAGE = 4,
    PIER_IPROP_IS_NULL = 5,
    PIER_IPROP_IS_BLOCK = 6,
    PIER_IPROP_IS_ENCHANTED = 7,
    PIER_IPROP_IS_ARMOR = 8,
    PIER_IPROP_IS_DAMAGEABLE = 9,
    PIER_IPROP_IS_DAMAGED = 10,
    PIER_IPROP_MAX_DAMAGE = 11,
    PIER_IPROP_IS_UNBREAKABLE = 12,
    PIER_IPROP_HAS_DURABILITY = 13,
    PIER_IPROP_IS_POTION = 14,
    PIER_IPROP_IS_THROWABLE = 15,
    PIER_IPROP_IS_FIRE_RESISTANT = 16,
    PIER_IPROP_ATTACK_DAMAGE = 17,
    PIER_IPROP_REPAIR_COST = 18,
    PIER_IPROP_ENCHANT_VALUE = 19,
    PIER_IPROP_IS_STACKABLE = 20,
    PIER_IPROP_IS_MUSIC_DISC = 21,
    PIER_IPROP_IS_OFFHAND = 22,
    PIER_IPROP_USE_DURATION = 23,
    PIER_IPROP_IS_GLINT = 24,
    PIER_IPROP_IS_BUNDLE = 25,
    PIER_IPROP_HAS_USER_DATA = 26,
    PIER_IPROP_HAS_CUSTOM_NAME = 27,
};

/** The text properties of an item stack. */
enum PierItemStrProp {
    PIER_ISTR_TYPE_NAME = 0,
    PIER_ISTR_NAME = 1,
    PIER_ISTR_CUSTOM_NAME = 2,
    PIER_ISTR_RAW_NAME_ID = 3,
    PIER_ISTR_LORE = 4,
    PIER_ISTR_CAN_DESTROY = 5,
    PIER_ISTR_CAN_PLACE_ON = 6,
    PIER_ISTR_USER_DATA = 7,
    PIER_ISTR_HOVER_NAME = 8,
    PIER_ISTR_EFFECT_NAME = 9,
    PIER_ISTR_COLOR = 10,
};

/** The edits of an item stack. */
enum PierItemOp {
    PIER_IOP_SET_CUSTOM_NAME = 0,
    PIER_IOP_SET_DAMAGE = 1,
    PIER_IOP_SET_COUNT = 2,
    PIER_IOP_SET_LORE = 3,
    PIER_IOP_SET_UNBREAKABLE = 4,
    PIER_IOP_HURT_AND_BREAK = 5,
    PIER_IOP_SET_REPAIR_COST = 6,
    PIER_IOP_ADD_ENCHANT = 7,
    PIER_IOP_REMOVE_ENCHANTS = 8,
    PIER_IOP_CLEAR_LORE = 9,
    PIER_IOP_RESET_NAME = 10,
    PIER_IOP_SET_CAN_DESTROY = 11,
    PIER_IOP_SET_CAN_PLACE_ON = 12,
};

/** The verbs for the scoreboard. */
enum PierScoreboardOp {
    PIER_SB_ADD_OBJECTIVE = 0,
    PIER_SB_REMOVE_OBJECTIVE = 1,
    PIER_SB_LIST_OBJECTIVES = 2,
    PIER_SB_GET_SCORE = 3,
    PIER_SB_SET_SCORE = 4,
    PIER_SB_ADD_SCORE = 5,
    PIER_SB_REDUCE_SCORE = 6,
    PIER_SB_RESET_SCORE = 7,
    PIER_SB_SET_DISPLAY = 8,
    PIER_SB_CLEAR_DISPLAY = 9,
};

/** What a dimension can allow or forbid. */
enum PierDimRule {
    PIER_DIMRULE_SPAWN_MONSTER = 0,
    PIER_DIMRULE_SPAWN_ANIMAL = 1,
    PIER_DIMRULE_SPAWN_SPAWNER = 2,
    PIER_DIMRULE_EXPLODE_BLOCKS = 3,
    PIER_DIMRULE_FIRE_SPREAD = 4,
    PIER_DIMRULE_MOB_GRIEFING = 5,
    PIER_DIMRULE_PROJECTILE = 6,
    PIER_DIMRULE_PISTON_PUSH = 7,
    PIER_DIMRULE_LIQUID_FLOW = 8,
    PIER_DIMRULE_FARMLAND_DECAY = 9,
    PIER_DIMRULE_RIDE = 10,
    PIER_DIMRULE_PISTON_CROSS_CELL = 11,
    PIER_DIMRULE_PISTON_CROSS_PLOT = 11, /**< The former name of PIER_DIMRULE_PISTON_CROSS_CELL. */
    PIER_DIMRULE_ENTITY_CROSS_CELL = 12,
    PIER_DIMRULE_ENTITY_CROSS_PLOT = 12, /**< The former name of PIER_DIMRULE_ENTITY_CROSS_CELL. */
};

/** The outcome of reading a terrain pack. */
enum PierPackStatus {
    PIER_PACK_OK = 0,
    PIER_PACK_BAD_PATH = -1,
    PIER_PACK_CONFIG_UNREADABLE = -2,
    PIER_PACK_CONFIG_INVALID = -3,
    PIER_PACK_BINARY_UNREADABLE = -4,
    PIER_PACK_CORRUPT = -5,
    PIER_PACK_KIND_MISMATCH = -6,
    PIER_PACK_HASH_MISMATCH = -7,
    PIER_PACK_UNSUPPORTED = -8,
    PIER_PACK_PARAMS = -9,
    PIER_PACK_CONSTRAINT = -10,
    PIER_PACK_HEIGHT = -11,
    PIER_PACK_STORED_MISMATCH = -12,
    PIER_PACK_SPEC = -13,
    PIER_PACK_HOST = -14,
};

/** The properties of the operating system. */
enum PierSysInfoProp {
    PIER_SYS_OS_NAME = 0,
    PIER_SYS_OS_VERSION = 1,
    PIER_SYS_LOCALE = 2,
    PIER_SYS_LOCAL_TIME = 3,
};

/** The properties of the server. */
enum PierServerInfoProp {
    PIER_SRV_BDS_VERSION = 0,
    PIER_SRV_PROTOCOL_VERSION = 1,
    PIER_SRV_LEVEL_PROTOCOL_VERSION = 2,
    PIER_SRV_GAME_SEM_VERSION = 3,
};

/** How a balance changes. */
typedef enum PierMoneyEvent {
    PIER_MONEY_SET = 0,
    PIER_MONEY_ADD = 1,
    PIER_MONEY_REDUCE = 2,
    PIER_MONEY_TRANS = 3,
} PierMoneyEvent;

/**
 * A view of UTF-8 text with no terminating zero, valid during one call. If len is 0, ptr may
 * be NULL.
 */
typedef struct PierStr {
    const char* ptr;
    size_t len;
} PierStr;

/** The host's handle for a loaded mod. */
typedef void* PierModHandle;

/** The host's handle for an event listener. */
typedef void* PierListenerHandle;

/** A scheduled task. It runs on the main thread. */
typedef void (*PierTaskCb)(void* user);

/** Takes one piece of text. */
typedef void (*PierStrSink)(void* ctx, PierStr s);

/** A chunk to fill. The buffers are the host's: 256 * height materials and 256 biomes. */
typedef struct PierChunkRequest {
    int32_t dim_id;
    int32_t chunk_x;
    int32_t chunk_z;
    int32_t min_y;
    int32_t height;
    uint16_t* out_materials;
    uint16_t* out_biomes;
} PierChunkRequest;

/**
 * Fills a chunk, and returns 0 if it did not. It runs on several workers at once and must call
 * no slot.
 */
typedef int32_t (*PierGenerateChunkFn)(void* user, const PierChunkRequest* request);

/**
 * Handles an event on the main thread. To change the event, pass SNBT to write_back; the last
 * call wins.
 */
typedef void (*PierEventCb)(
    void* user, PierStr event_id, PierStr snbt, void* write_ctx, PierStrSink write_back);

/** Handles a command on the main thread. Each sink takes any number of lines. */
typedef void (*PierCommandCb)(
    void* user, PierStr args, PierStr origin_name, void* out_ctx, PierStrSink out_success,
    PierStrSink out_error);

/** Takes one line of a command's output. */
typedef void (*PierCmdOutputSink)(void* ctx, bool success, PierStr output);

/** Where a player stands. */
typedef struct PierPlayerPos {
    double x;
    double y;
    double z;
    int32_t dimension;
    bool found;
} PierPlayerPos;

/** Takes one block. */
typedef void (*PierBlockSink)(
    void* ctx, int32_t x, int32_t y, int32_t z, PierStr name, PierStr snbt);

/** Takes one entity. */
typedef void (*PierEntitySink)(
    void* ctx, int32_t x, int32_t y, int32_t z, PierStr type, PierStr snbt);

/** Takes one entry of a palette. */
typedef void (*PierPaletteSink)(void* ctx, uint32_t index, PierStr name, PierStr snbt);

/** Takes one cell, as an index into the palette. */
typedef void (*PierCellSink)(void* ctx, int32_t x, int32_t y, int32_t z, uint32_t index);

/** Takes one slot of a container. */
typedef void (*PierSlotSink)(void* ctx, int32_t slot, PierStr item_snbt);

/** A position, and an index into the palette that is passed beside it. */
typedef struct PierBlockCell {
    int32_t x;
    int32_t y;
    int32_t z;
    uint32_t index;
} PierBlockCell;

/**
 * Picks a player: kind 0 by name, 1 by xuid, 2 by uuid. A name may match a display name, so
 * never base permissions on one.
 */
typedef struct PierPlayerSel {
    int32_t kind;
    PierStr value;
} PierPlayerSel;

/** An actor's id, which the host looks up at each call. */
typedef int64_t PierActorId;

/**
 * Picks a container. A player's is 0 inventory, 1 ender chest, 2 armor or 3 off hand; 4 is the
 * block at dim, x, y, z.
 */
typedef struct PierContainerRef {
    int32_t which;
    PierPlayerSel player;
    int32_t dim;
    int32_t x;
    int32_t y;
    int32_t z;
} PierContainerRef;

/** Takes one run of bytes. */
typedef void (*PierBytesSink)(void* ctx, const uint8_t* data, size_t len);

/** Takes one key with its value. */
typedef void (*PierKvSink)(void* ctx, PierStr key, PierStr value);

/** Takes one actor. */
typedef void (*PierActorSink)(void* ctx, PierActorId id, PierStr type_name);

/** Gets a player's answer to a form, on the main thread. */
typedef void (*PierFormResultCb)(void* user, PierStr result_snbt);

/** The host's handle for an open key-value store. */
typedef void* PierKvDbHandle;

/** Gets a message on the publisher's thread. Returning true vetoes it. */
typedef bool (*PierBusCb)(void* user, PierStr topic, PierStr payload);

/**
 * Answers a request on the caller's thread. It replies once: with the answer if it returns
 * true, else with the error.
 */
typedef bool (*PierServiceCb)(
    void* user, PierStr name, PierStr request, void* ctx, PierStrSink reply);

/** Retains or releases a lane's data. It must call no lane_ slot. */
typedef void (*PierLaneRefFn)(void* data);

/**
 * Describes a lane. The protocol is PIER_LANE_PROTOCOL, the fingerprint is not 0, and both
 * functions may be NULL. Fields may be appended.
 */
typedef struct PierLaneDesc {
    uint32_t struct_size;
    uint32_t protocol;
    uint64_t fingerprint;
    void* data;
    const void* vtable;
    PierLaneRefFn retain;
    PierLaneRefFn release;
} PierLaneDesc;

/**
 * A lease on a lane. The mod sets struct_size and the host fills the rest; alive and busy each
 * point at one atomic cell. Fields may be appended.
 */
typedef struct PierLaneRef {
    uint32_t struct_size;
    uint64_t lease;
    uint64_t fingerprint;
    void* data;
    const void* vtable;
    const uint32_t* alive;
    uint32_t* busy;
} PierLaneRef;

/** A packet in flight. Fields may be appended, so check struct_size before reading one. */
typedef struct PierPacketEvent {
    uint32_t struct_size;
    int32_t direction;
    uint64_t conn_id;
    PierStr address;
    int32_t packet_id;
    uint8_t sender_sub_id;
    uint8_t target_sub_id;
    const uint8_t* body;
    size_t body_len;
} PierPacketEvent;

/**
 * The packet's header, which a hook may change if it returns PIER_PKT_REPLACE. Fields may be
 * appended.
 */
typedef struct PierPacketEdit {
    uint32_t struct_size;
    int32_t packet_id;
    uint8_t sender_sub_id;
    uint8_t target_sub_id;
} PierPacketEdit;

/** The host's handle for a packet hook or a connection hook. */
typedef void* PierPacketHookHandle;

/** Sees a packet, on any thread, and returns PIER_PKT_PASS, PIER_PKT_REPLACE or PIER_PKT_DROP. */
typedef int32_t (*PierPacketCb)(
    void* user, const PierPacketEvent* ev, PierPacketEdit* edit, void* replace_ctx,
    PierBytesSink replace);

/** Sees a connection open or close, on any thread. */
typedef void (*PierConnCb)(void* user, uint64_t conn_id, PierStr address, bool opened);

/** The host's handle for a key binding. */
typedef void* PierKeyHandle;

/** What a key did: 0 released, 1 pressed. */
typedef int32_t PierKeyAction;

/** What a key does to the focus: 0 nothing, 1 takes it, 2 gives it up. */
typedef int32_t PierFocusImpact;

/** Handles a key on the client's main thread. */
typedef void (*PierKeyCb)(void* user, PierKeyAction action, PierFocusImpact impact);

/** Sees a change of a balance on the main thread. Returning false vetoes it. */
typedef bool (*PierMoneyCb)(PierMoneyEvent type, PierStr from, PierStr to, int64_t value);

/**
 * The host's functions. Slots are only ever appended; one that a host lacks is NULL or lies
 * past struct_size.
 */
typedef struct PierApi {
    /** The size of the host's table in bytes. */
    uint32_t struct_size;
    /** The host's PIER_ABI_VERSION. */
    uint32_t abi_version;
    /** The host's PIER_FLAG_ bits. */
    uint32_t host_flags;
    uint32_t _reserved0;

    /* Core */

    /**
     * Writes one line to the mod's logger. Levels: -1 off, 0 fatal, 1 error, 2 warn, 3 info, 4
     * debug, 5 trace.
     */
    void (*log)(PierModHandle mod, int32_t level, PierStr msg);
    /** Gives the server's phase: 0 default, 1 starting, 2 running, 3 stopping. */
    int32_t (*gaming_status)(void);
    /** Queues a task that belongs to no mod. Prefer schedule_for. */
    void (*schedule)(PierTaskCb cb, void* user);
    /** Queues a delayed task that belongs to no mod. Prefer schedule_after_for. */
    void (*schedule_after)(PierTaskCb cb, void* user, uint64_t delay_ms);
    /**
     * Listens to an event, named in full or by a unique suffix. Priority runs from 0, first,
     * to 4, last.
     */
    PierListenerHandle (*subscribe_event)(
        PierModHandle mod, PierStr event_id, int32_t priority, PierEventCb cb, void* user);
    /** Removes a listener. */
    bool (*unsubscribe_event)(PierModHandle mod, PierListenerHandle listener);
    /** Lists the ids of all known events. */
    void (*list_events)(void* ctx, PierStrSink sink);
    /** Runs a command as the console. Fails until the level is ready. */
    bool (*execute_command)(PierStr cmd, void* ctx, PierCmdOutputSink sink);
    /**
     * Adds a command, for good: the engine cannot remove one. Permissions: 0 any, 1 game
     * directors, 2 admin, 3 host, 4 owner.
     */
    bool (*register_command)(
        PierModHandle mod, PierStr name, PierStr description, int32_t permission, PierCommandCb cb,
        void* user);
    /** Gives the number of this tick, or 0 until the level is ready. */
    uint64_t (*get_current_tick)(void);
    /** Gives the length of the last frame in seconds, sleep included. */
    double (*get_tick_delta_time)(void);
    /** Counts the players who are online. */
    int32_t (*get_player_count)(void);
    /** Tells whether the simulation is paused. */
    bool (*get_sim_paused)(void);

    /* World */

    /** Shows a particle to everyone in a dimension. */
    bool (*spawn_particle)(int32_t dimension, PierStr effect_name, double x, double y, double z);
    /** Finds where a player's feet are, and in which dimension. */
    PierPlayerPos (*get_player_position)(PierStr name);
    /**
     * Visits each block and entity in a box, corners included. The box holds at most 2^24
     * cells.
     */
    bool (*scan_region)(
        int32_t dimension, int32_t x1, int32_t y1, int32_t z1, int32_t x2, int32_t y2, int32_t z2,
        void* ctx, PierBlockSink blocks_sink, PierEntitySink entities_sink);
    /** Reads one block. */
    bool (*get_block)(int32_t dim, int32_t x, int32_t y, int32_t z, void* ctx, PierBlockSink sink);
    /** Places a block, given by name or as SNBT. */
    bool (*set_block)(int32_t dim, int32_t x, int32_t y, int32_t z, PierStr block_spec);
    /** Reads the world's clock. */
    bool (*get_time)(int64_t* out);
    /** Sets the world's clock. */
    bool (*set_time)(int64_t t);
    /** Sets the weather: 0 clear, 1 rain, 2 thunder. */
    bool (*set_weather)(int32_t weather);

    /* Players */

    /** Describes each online player as SNBT. */
    void (*list_players)(void* ctx, PierStrSink snbt_sink);
    /** Finds a player's actor id. */
    bool (*player_resolve)(PierPlayerSel sel, PierActorId* out);
    /** Sends a chat line to one player. */
    bool (*player_send_message)(PierPlayerSel sel, PierStr msg);
    /** Kicks a player. */
    bool (*player_disconnect)(PierPlayerSel sel, PierStr reason);
    /** Sends a chat line to every player. */
    void (*broadcast_message)(PierStr msg);
    /** Sets a player's game mode: 0 survival, 1 creative, 2 adventure, 6 spectator. */
    bool (*player_set_gamemode)(PierPlayerSel sel, int32_t mode);
    /** Moves a player, also into a custom dimension (3 and up). */
    bool (*player_teleport)(PierPlayerSel sel, int32_t dim, double x, double y, double z);
    /**
     * Reads a numeric property of a player. There is no answer for an unknown player, or a
     * property that the engine lacks.
     */
    bool (*player_get_num)(PierPlayerSel sel, int32_t prop, double* out);
    /** Reads a text property of a player. */
    bool (*player_get_str)(PierPlayerSel sel, int32_t prop, void* ctx, PierStrSink sink);
    /** Sets a player's level, experience, hunger, saturation or exhaustion. */
    bool (*player_set_num)(PierPlayerSel sel, int32_t prop, double v);
    /** Applies a verb to a player. Some verbs answer with text. */
    bool (*player_action)(
        PierPlayerSel sel, int32_t action, PierStr sarg, double a, double b, double c, void* ctx,
        PierStrSink out);

    /* Actors */

    /** Lists the actors of one dimension, or of all if dim is -1. */
    void (*list_actors)(int32_t dim, void* ctx, PierActorSink sink);
    /** Gives an actor's saved form as SNBT. */
    bool (*actor_snapshot)(PierActorId id, void* ctx, PierStrSink snbt_sink);
    /** Reads a numeric property of an actor. */
    bool (*actor_get_num)(PierActorId id, int32_t prop, double* out);
    /** Reads a text property of an actor. */
    bool (*actor_get_str)(PierActorId id, int32_t prop, void* ctx, PierStrSink sink);
    /** Applies a verb to an actor. Some verbs answer with text. */
    bool (*actor_action)(
        PierActorId id, int32_t action, PierStr sarg, double a, double b, double c, void* ctx,
        PierStrSink out);
    /** Spawns a mob and gives its id. */
    bool (*spawn_mob)(
        int32_t dim, PierStr type_name, double x, double y, double z, PierActorId* out);
    /** Sets off an explosion. A source of 0 stands for nobody. */
    bool (*explode)(
        int32_t dim, double x, double y, double z, float radius, float max_resistance,
        PierActorId source, bool fire, bool breaks_blocks, bool allow_underwater);

    /* Blocks */

    /** Reads a numeric property of a block. */
    bool (*block_get_num)(int32_t dim, int32_t x, int32_t y, int32_t z, int32_t prop, double* out);
    /** Reads a text property of a block. */
    bool (*block_get_str)(
        int32_t dim, int32_t x, int32_t y, int32_t z, int32_t prop, void* ctx, PierStrSink sink);
    /** Applies a verb to a block. Some verbs answer with text. */
    bool (*block_action)(
        int32_t dim, int32_t x, int32_t y, int32_t z, int32_t action, PierStr sarg, void* ctx,
        PierStrSink out);
    /** Gives the block entity at a position as SNBT, if there is one. */
    bool (*block_entity_snbt)(
        int32_t dim, int32_t x, int32_t y, int32_t z, void* ctx, PierStrSink sink);

    /* Items and containers */

    /** Reads a numeric property of an item stack. */
    bool (*item_get_num)(PierStr item_snbt, int32_t prop, double* out);
    /** Reads a text property of an item stack. */
    bool (*item_get_str)(PierStr item_snbt, int32_t prop, void* ctx, PierStrSink sink);
    /** Edits an item stack and gives the new stack as SNBT. */
    bool (*item_transform)(
        PierStr item_snbt, int32_t op, PierStr sarg, double narg, void* ctx, PierStrSink out);
    /** Counts a container's slots. */
    bool (*container_size)(PierContainerRef ref, int32_t* out);
    /** Reads one slot of a container. An empty slot holds air. */
    bool (*container_get_item)(PierContainerRef ref, int32_t slot, void* ctx, PierStrSink sink);
    /** Replaces what one slot of a container holds. */
    bool (*container_set_item)(PierContainerRef ref, int32_t slot, PierStr item_snbt);
    /** Adds a stack to a container. */
    bool (*container_add_item)(PierContainerRef ref, PierStr item_snbt);
    /** Takes some items out of one slot of a container. */
    bool (*container_remove_item)(PierContainerRef ref, int32_t slot, int32_t count);
    /** Empties a container. */
    bool (*container_clear)(PierContainerRef ref);

    /* Scoreboard */

    /** Applies a verb to the scoreboard. Some verbs answer with text. */
    bool (*scoreboard_op)(int32_t op, PierStr a, PierStr b, int64_t n, void* ctx, PierStrSink out);

    /* Forms */

    /**
     * Shows a form: 0 simple, 1 custom, 2 modal. If the mod is disabled before the player
     * answers, cb never runs.
     */
    bool (*form_send)(
        PierModHandle mod, PierPlayerSel sel, int32_t kind, PierStr form_snbt, PierFormResultCb cb,
        void* user);

    /* Typed commands */

    /**
     * Adds a command with typed overloads. Its callback gets the arguments and the origin as
     * SNBT.
     */
    bool (*register_command_ex)(
        PierModHandle mod, PierStr name, PierStr description, int32_t permission,
        PierStr overloads_snbt, PierCommandCb cb, void* user);
    /** Defines a fixed list of words for command arguments. */
    bool (*register_command_enum)(PierStr name, PierStr values_snbt);
    /** Defines a changeable list of words for command arguments. */
    bool (*register_command_soft_enum)(PierStr name, PierStr values_snbt);
    /** Changes such a list: 0 sets, 1 adds, 2 removes. */
    bool (*update_command_soft_enum)(PierStr name, int32_t op, PierStr values_snbt);

    /* NBT */

    /** Encodes SNBT: 0 is the little-endian disk form, 1 the network form. */
    bool (*nbt_snbt_to_binary)(PierStr snbt, int32_t fmt, void* ctx, PierBytesSink sink);
    /** Decodes binary NBT into SNBT. */
    bool (*nbt_binary_to_snbt)(
        const uint8_t* data, size_t len, int32_t fmt, void* ctx, PierStrSink sink);

    /* Key-value store */

    /** Opens a store at a path inside the mod's data folder. */
    PierKvDbHandle (*kvdb_open)(PierModHandle mod, PierStr path, bool create_if_missing);
    /** Closes a store. */
    void (*kvdb_close)(PierKvDbHandle h);
    /** Reads the value of a key. */
    bool (*kvdb_get)(PierKvDbHandle h, PierStr key, void* ctx, PierStrSink sink);
    /** Writes the value of a key. */
    bool (*kvdb_set)(PierKvDbHandle h, PierStr key, PierStr value);
    /** Deletes a key. */
    bool (*kvdb_del)(PierKvDbHandle h, PierStr key);
    /** Tells whether a key exists. */
    bool (*kvdb_has)(PierKvDbHandle h, PierStr key);
    /** Tells whether a store has no keys. */
    bool (*kvdb_is_empty)(PierKvDbHandle h);
    /** Lists every key with its value. */
    void (*kvdb_iter)(PierKvDbHandle h, void* ctx, PierKvSink sink);

    /* System */

    /** Reads a property of the operating system. */
    bool (*sys_info_str)(int32_t prop, void* ctx, PierStrSink sink);
    /** Reads an environment variable. */
    bool (*sys_get_env)(PierStr name, void* ctx, PierStrSink sink);
    /** Sets an environment variable. */
    bool (*sys_set_env)(PierStr name, PierStr value);
    /** Tells whether the host runs under Wine. */
    bool (*sys_is_wine)(void);

    /* Server settings */

    /** Reads the level's difficulty. */
    bool (*get_difficulty)(int32_t* out);
    /** Sets the level's difficulty. */
    bool (*set_difficulty)(int32_t d);
    /** Reads the level's seed. */
    bool (*get_seed)(int64_t* out);
    /** Gives a game rule's type and value as SNBT. */
    bool (*game_rule_get)(PierStr name, void* ctx, PierStrSink sink);
    /** Sets a game rule. */
    bool (*game_rule_set)(PierStr name, PierStr value);
    /** Reads a property of the server. */
    bool (*server_info_str)(int32_t prop, void* ctx, PierStrSink sink);

    /* Packets to one player */

    /** Shows a particle to one player alone. */
    bool (*spawn_particle_for)(
        PierPlayerSel sel, int32_t dimension, PierStr effect_name, double x, double y, double z);
    /** Sends a raw packet, encoded as the running game version expects. */
    bool (*send_packet)(PierPlayerSel sel, int32_t packet_id, const uint8_t* body, size_t body_len);

    /* Tick control */

    /** Stops the level's ticking, or resumes it. */
    bool (*tick_freeze)(bool on);
    /** Lets a frozen level run n ticks. Fails for 0. */
    bool (*tick_step)(uint32_t n);
    /** Scales the tick rate by a factor above 0 and at most 100. */
    bool (*tick_warp)(double factor);

    /* Profiler */

    /** Starts sampling, for 1 to 12000 ticks. */
    bool (*profile_begin)(uint32_t ticks);
    /** Hands over the finished report, once. */
    bool (*profile_take)(void* ctx, PierStrSink sink);

    /* Simulated players */

    /** Spawns a simulated player. */
    bool (*sim_spawn)(PierStr name, int32_t dimension, double x, double y, double z);
    /** Makes a simulated player do a named verb. Fails for a real player. */
    bool (*sim_do)(PierPlayerSel sel, PierStr action, PierStr args_snbt);
    /** Tells whether a player is simulated. */
    bool (*sim_is)(PierPlayerSel sel);
    /** Lists the names of the simulated players. */
    void (*sim_list)(void* ctx, PierStrSink name_sink);

    /* World data */

    /** Describes each village of a dimension as SNBT. */
    void (*villages)(int32_t dimension, void* ctx, PierStrSink snbt_sink);
    /** Describes the fixed spawn areas near a position, in loaded chunks only. */
    void (*structures_near)(
        int32_t dimension, int32_t x, int32_t y, int32_t z, int32_t radius, void* ctx,
        PierStrSink snbt_sink);

    /* Typed messages */

    /** Sends text to a player with a text packet type from 0 to 11. */
    bool (*player_send_message_typed)(PierPlayerSel sel, PierStr msg, int32_t type);

    /* Money */

    /** Reads a balance. An unknown xuid gets a new account. */
    int64_t (*get_money)(PierStr xuid);
    /** Sets a balance. */
    bool (*set_money)(PierStr xuid, int64_t money);
    /** Adds an amount, not negative, to a balance. */
    bool (*add_money)(PierStr xuid, int64_t money);
    /** Takes an amount, not negative, from a balance. */
    bool (*reduce_money)(PierStr xuid, int64_t money);
    /** Moves money between accounts, less the configured tax. */
    bool (*trans_money)(PierStr from, PierStr to, int64_t val, PierStr note);
    /** Lists an account's past transfers. */
    void (*money_get_hist)(PierStr xuid, int32_t timediff, void* ctx, PierStrSink sink);
    /** Deletes past transfers. */
    void (*money_clear_hist)(int32_t difftime);
    /**
     * Listens before each change of a balance; false vetoes it. A pointer given twice counts
     * once.
     */
    void (*money_listen_before_event)(PierMoneyCb callback);
    /** Listens after each change of a balance. What the callback returns is ignored. */
    void (*money_listen_after_event)(PierMoneyCb callback);
    /** Lists the richest accounts. */
    void (*money_ranking)(uint16_t num, void* ctx, PierStrSink sink);

    /* Player equipment */

    /** Gives the item in a player's hand. */
    bool (*player_get_carried_item)(PierPlayerSel sel, void* ctx, PierStrSink sink);
    /** Reads one slot of a player's inventory. */
    bool (*player_get_item)(PierPlayerSel sel, int32_t slot, void* ctx, PierStrSink sink);
    /** Replaces what one slot of a player's inventory holds. */
    bool (*player_set_item)(PierPlayerSel sel, int32_t slot, PierStr item_snbt);
    /** Gives all that a player has equipped, as one SNBT list. */
    bool (*player_get_equipment)(PierPlayerSel sel, void* ctx, PierStrSink sink);
    /** Gives the ticks left of an item's cooldown, or -1 if there is none or no such player. */
    int32_t (*player_get_cooldown)(PierPlayerSel sel, PierStr item_name);
    /** Puts an item on cooldown for a player. */
    bool (*player_start_cooldown)(PierPlayerSel sel, PierStr item_name, int32_t ticks);
    /** Describes the quality of a player's connection. */
    bool (*player_get_network_status)(PierPlayerSel sel, void* ctx, PierStrSink sink);

    /* Actor relations */

    /** Finds what an actor rides. */
    bool (*actor_get_vehicle)(PierActorId id, PierActorId* out);
    /** Finds an actor's first rider. */
    bool (*actor_get_first_passenger)(PierActorId id, PierActorId* out);
    /** Finds an actor's owner. */
    bool (*actor_get_owner)(PierActorId id, PierActorId* out);
    /** Finds an actor's target. */
    bool (*actor_get_target)(PierActorId id, PierActorId* out);
    /** Reads an equipment slot: 0 main hand, 1 off hand, then 2 helmet to 5 boots. */
    bool (*actor_get_equipped_item)(PierActorId id, int32_t slot, void* ctx, PierStrSink sink);
    /** Fills an equipment slot: 0 main hand, 1 off hand, then 2 helmet to 5 boots. */
    bool (*actor_set_equipped_item)(PierActorId id, int32_t slot, PierStr item_snbt);
    /** Gives an actor's active effects, as one SNBT list. */
    bool (*actor_get_effects)(PierActorId id, void* ctx, PierStrSink sink);
    /** Reads one of the engine's flags on an actor. */
    bool (*actor_get_status_flag)(PierActorId id, int32_t flag_index);
    /** Sets one of the engine's flags on an actor. */
    bool (*actor_set_status_flag)(PierActorId id, int32_t flag_index, bool value);
    /** Describes what an actor looks at. */
    bool (*actor_trace_ray)(
        PierActorId id, float max_dist, bool include_actors, bool include_blocks, void* ctx,
        PierStrSink sink);
    /** Measures the distance between two actors. */
    bool (*actor_distance_to)(PierActorId id, PierActorId other, double* out);
    /** Gives an actor's bounding box. */
    bool (*actor_get_aabb)(PierActorId id, void* ctx, PierStrSink sink);
    /** Spawns a copy of an actor and gives its id. */
    bool (*actor_clone)(
        PierActorId id, int32_t dim, double x, double y, double z, PierActorId* out);

    /* Block states */

    /** Reads one state of a block. */
    bool (*block_get_state)(
        int32_t dim, int32_t x, int32_t y, int32_t z, PierStr state_name, void* ctx,
        PierStrSink sink);
    /** Sets one state of a block. */
    bool (*block_set_state)(
        int32_t dim, int32_t x, int32_t y, int32_t z, PierStr state_name, PierStr value);
    /** Gives a block's collision boxes. */
    bool (*block_get_collision_shape)(
        int32_t dim, int32_t x, int32_t y, int32_t z, void* ctx, PierStrSink sink);

    /* Item data */

    /** Gives a stack's enchantments, as one SNBT list. */
    bool (*item_get_enchants)(PierStr item_snbt, void* ctx, PierStrSink sink);
    /** Replaces a stack's enchantments and gives the new stack. Current hosts leave it NULL. */
    bool (*item_set_enchants)(PierStr item_snbt, PierStr enchants_snbt, void* ctx, PierStrSink out);
    /** Tells whether two stacks match. */
    bool (*item_matches)(PierStr a, PierStr b);
    /** Gives the NBT that a stack carries. */
    bool (*item_get_user_data)(PierStr item_snbt, void* ctx, PierStrSink sink);

    /* Level */

    /** Names the biome at a position. */
    bool (*level_get_biome)(
        int32_t dim, int32_t x, int32_t y, int32_t z, void* ctx, PierStrSink sink);
    /** Reads the world's spawn point. */
    bool (*level_get_default_spawn)(int32_t* x, int32_t* y, int32_t* z);
    /** Sets the world's spawn point. */
    bool (*level_set_default_spawn)(int32_t x, int32_t y, int32_t z);
    /** Saves the level. */
    bool (*level_save)(void);
    /** Describes who is asleep. */
    bool (*level_get_sleep_status)(void* ctx, PierStrSink sink);
    /** Sets the strength and duration of rain and lightning. */
    bool (*level_update_weather)(
        float rain_level, int32_t rain_time, float lightning_level, int32_t lightning_time);
    /** Finds a path for an actor. Current hosts leave it NULL. */
    bool (*level_find_path)(
        PierActorId id, int32_t x, int32_t y, int32_t z, void* ctx, PierStrSink sink);

    /* Packet hooks */

    /** Hooks all packets in the directions of a PIER_PKT_MASK_ value. Fails for an empty mask. */
    PierPacketHookHandle (*packet_hook_register)(
        PierModHandle mod, int32_t dir_mask, PierPacketCb cb, void* user);
    /** Removes a packet hook, also from inside its callback. */
    bool (*packet_hook_unregister)(PierModHandle mod, PierPacketHookHandle handle);
    /** Hooks the opening and closing of connections. */
    PierPacketHookHandle (*packet_conn_hook_register)(PierModHandle mod, PierConnCb cb, void* user);
    /** Removes a connection hook, also from inside its callback. */
    bool (*packet_conn_hook_unregister)(PierModHandle mod, PierPacketHookHandle handle);

    /*
     * Client
     *
     * A server leaves all of these NULL.
     */

    /** Names the local player. */
    bool (*client_get_local_player)(void* ctx, PierStrSink sink);
    /** Tells whether a world is loaded. */
    bool (*client_is_in_level)(void);
    /** Names the open screen. Current hosts leave it NULL. */
    bool (*client_get_screen_name)(void* ctx, PierStrSink sink);
    /** Adds a key binding. Both callbacks get the same user pointer. */
    PierKeyHandle (*client_register_key)(
        PierModHandle mod, PierStr name, const int32_t* key_codes, int32_t key_count,
        bool allow_remap, PierKeyCb down_cb, PierKeyCb up_cb, void* user);
    /** Removes a key binding. */
    bool (*client_unregister_key)(PierKeyHandle handle);
    /** Gives the keys that a binding has now, as a JSON array. */
    bool (*client_get_key_codes)(PierKeyHandle handle, void* ctx, PierStrSink sink);

    /*
     * Dimensions
     *
     * A host without the dimensions package leaves every md_ slot NULL.
     */

    /** Tells whether custom dimensions work. */
    bool (*md_is_available)(void);
    /** Allows or forbids something in a dimension. An unknown rule has no effect. */
    void (*md_set_dimension_rule)(int32_t dimension, int32_t rule, bool allow);
    /** Reads a rule of a dimension. There is no answer for one that was never set. */
    bool (*md_get_dimension_rule)(int32_t dimension, int32_t rule, bool* outAllow);
    /** Forgets all rules of a dimension. */
    void (*md_clear_dimension_rules)(int32_t dimension);
    /** Finds the id of a registered dimension. */
    int32_t (*md_get_dimension_id)(PierStr name);

    /* Owned tasks */

    /** Queues a task and gives its id. If the mod unloads first, the task never runs. */
    uint64_t (*schedule_for)(PierModHandle mod, PierTaskCb cb, void* user);
    /** Queues a delayed task and gives its id. If the mod unloads first, the task never runs. */
    uint64_t (*schedule_after_for)(PierModHandle mod, PierTaskCb cb, void* user, uint64_t delay_ms);
    /** Drops a task, and tells whether it was still waiting. */
    bool (*schedule_cancel)(PierModHandle mod, uint64_t task_id);
    /** Counts the mod's waiting tasks. */
    uint32_t (*schedule_pending_count)(PierModHandle mod);

    /* Resync and titles */

    /** Sends a player's container to the client again. Fails for a block's container. */
    bool (*container_refresh)(PierContainerRef ref);
    /**
     * Controls a title: 0 clear, 1 reset, 2 title, 3 subtitle, 4 action bar, 5 times. With all
     * three times at -1, the timing stays.
     */
    bool (*player_send_title)(
        PierPlayerSel sel, int32_t type, PierStr text, int32_t fade_in_ticks, int32_t stay_ticks,
        int32_t fade_out_ticks);

    /* Event bus */

    /** Listens to a topic and gives the subscription's id. */
    uint64_t (*bus_subscribe)(PierModHandle mod, PierStr topic, PierBusCb cb, void* user);
    /** Ends a subscription, also from inside its callback. */
    bool (*bus_unsubscribe)(PierModHandle mod, uint64_t sub_id);
    /** Sends a message, and counts the other mods that got it. */
    uint32_t (*bus_publish)(PierModHandle mod, PierStr topic, PierStr payload);
    /** Sends a message, and tells whether it was vetoed. Either way it counts the deliveries. */
    bool (*bus_publish_vetoable)(
        PierModHandle mod, PierStr topic, PierStr payload, uint32_t* out_delivered);
    /** Counts a topic's subscribers, over all mods. */
    uint32_t (*bus_subscriber_count)(PierStr topic);

    /* Plot merges */

    /**
     * Sets which plots are merged. Each entry is three values (x, z, mask), and count is the
     * number of entries.
     */
    void (*md_set_plot_merges)(int32_t dimension, const int32_t* entries, int32_t count);

    /* Services */

    /** Provides a named service. A name has one provider. */
    uint64_t (*service_register)(PierModHandle mod, PierStr name, PierServiceCb cb, void* user);
    /** Stops providing a service. */
    bool (*service_unregister)(PierModHandle mod, uint64_t reg_id);
    /**
     * Calls a service and gives a PIER_SERVICE_ code. With PIER_SERVICE_ERROR, the reply says
     * what went wrong.
     */
    int32_t (*service_call)(
        PierModHandle mod, PierStr name, PierStr request, void* ctx, PierStrSink reply);
    /** Describes all services, as one JSON array. */
    void (*service_list)(void* ctx, PierStrSink sink);

    /* Editing */

    /** Places a block from SNBT. Update flags: 1 neighbors, 2 clients. */
    bool (*edit_set_block_nbt)(
        int32_t dim, int32_t x, int32_t y, int32_t z, PierStr snbt, int32_t update_flags);
    /** Places a block with some states; the others keep their defaults. */
    bool (*edit_set_block_states)(
        int32_t dim, int32_t x, int32_t y, int32_t z, PierStr name, PierStr states_snbt,
        int32_t update_flags);
    /** Sets the block entity of a block that is already in place. */
    bool (*edit_set_block_entity)(int32_t dim, int32_t x, int32_t y, int32_t z, PierStr snbt);
    /** Spawns an entity from SNBT. Current hosts leave it NULL. */
    bool (*edit_spawn_entity_nbt)(
        int32_t dim, PierStr snbt, bool use_pos, double x, double y, double z, PierActorId* out);
    /** Describes the block and face that an actor looks at. */
    bool (*edit_trace_ray)(
        PierActorId id, float max_dist, bool include_actors, bool include_blocks, void* ctx,
        PierStrSink sink);

    /* Lanes */

    /**
     * Offers a function table to mods built with the same toolchain. The host holds on to the
     * pointers in desc.
     */
    uint64_t (*lane_publish)(PierModHandle mod, PierStr name, const PierLaneDesc* desc);
    /** Withdraws a lane. */
    bool (*lane_unpublish)(PierModHandle mod, uint64_t pub_id);
    /**
     * Leases a lane and gives a PIER_LANE_ code. The fingerprint is filled in on a mismatch
     * too. Each lease needs a lane_release.
     */
    int32_t (*lane_acquire)(
        PierModHandle mod, PierStr name, uint64_t want_fingerprint, PierLaneRef* out);
    /** Returns a lease. Fails once the provider is gone. */
    bool (*lane_release)(PierModHandle mod, uint64_t lease);
    /** Describes all lanes, as one JSON array. */
    void (*lane_list)(void* ctx, PierStrSink sink);

    /* Dimensions and chunks */

    /** Describes each dimension as a JSON object. */
    void (*md_list_dimensions)(void* ctx, PierStrSink sink);
    /** Erases a chunk that is not loaded from the save, and counts the erased keys. */
    int32_t (*level_delete_chunk_keys)(int32_t dim, int32_t chunk_x, int32_t chunk_z);
    /** Tells whether every chunk of an area is loaded: 1 yes, 0 no. */
    int32_t (*level_chunks_loaded)(
        int32_t dim, int32_t min_x, int32_t min_z, int32_t max_x, int32_t max_z);
    /** Gives the id by which packet hooks know a player's connection. */
    uint64_t (*player_conn_id)(PierPlayerSel who);
    /** Lists a chunk's keys in the save. They are bytes, zeros included, not text. */
    int32_t (*level_chunk_keys)(
        int32_t dim, int32_t chunk_x, int32_t chunk_z, void* ctx, PierStrSink sink);
    /** Erases one key from the save. */
    bool (*level_delete_key)(PierStr key);
    /** Sets the biome of an area, and counts the changed columns. */
    int32_t (*level_set_biome)(
        int32_t dim, int32_t minX, int32_t minZ, int32_t maxX, int32_t maxZ, PierStr biome);

    /* Liquid layer */

    /** Reads the second block of a cell, which is air if there is none. */
    bool (*get_extra_block)(
        int32_t dim, int32_t x, int32_t y, int32_t z, void* ctx, PierStrSink sink);
    /** Places the second block of a cell. */
    bool (*set_extra_block)(
        int32_t dim, int32_t x, int32_t y, int32_t z, PierStr block_spec, int32_t update_flags);

    /* Tick statistics */

    /** Gives ticks per second, over the last 1 to 60 seconds. */
    double (*get_tps)(int32_t window_seconds);
    /** Gives milliseconds of work per tick, over the last 1 to 60 seconds. */
    double (*get_mspt)(int32_t window_seconds);

    /* Packet hooks by id */

    /** Hooks only the packets with the given ids, each from 0 to 1023. */
    PierPacketHookHandle (*packet_hook_register_ids)(
        PierModHandle mod, int32_t dir_mask, const int32_t* ids, size_t count, PierPacketCb cb,
        void* user);

    /* Bulk */

    /**
     * Visits each cell of a box as an index into a palette. An entry comes before its first
     * use. The box holds at most 2^24 cells.
     */
    bool (*scan_region_indexed)(
        int32_t dimension, int32_t x1, int32_t y1, int32_t z1, int32_t x2, int32_t y2, int32_t z2,
        void* ctx, PierPaletteSink palette, PierCellSink cells);
    /** Fills a box with one block, and counts the written cells. */
    int64_t (*edit_fill_region)(
        int32_t dimension, int32_t x1, int32_t y1, int32_t z1, int32_t x2, int32_t y2, int32_t z2,
        PierStr block_spec, int32_t update_flags);
    /** Places many blocks from a palette, and counts the written cells. */
    int64_t (*edit_set_blocks)(
        int32_t dimension, const PierStr* palette, uint32_t palette_count,
        const PierBlockCell* cells, size_t cell_count, int32_t update_flags);
    /** Lists all slots of a container in order, the empty ones too. */
    bool (*container_get_items)(PierContainerRef ref, void* ctx, PierSlotSink sink);

    /* Dimension registration */

    /**
     * Adds a dimension with the game's own terrain and gives its id, 3 or more. A name keeps
     * its id.
     */
    int32_t (*md_add_dimension)(PierStr name, PierStr spec_snbt);
    /** Adds a dimension with terrain from a pack, and gives its id or a negative PierPackStatus. */
    int32_t (*md_add_dimension_pack)(PierStr name, PierStr config_path, PierStr spec_snbt);
    /** Describes a pack, or what is wrong with it, as JSON. */
    int32_t (*md_pack_inspect)(PierStr config_path, void* ctx, PierStrSink sink);
    /** Retires a dimension, and tells whether its name was known. Its chunks stay in the save. */
    bool (*md_retire_dimension)(PierStr name);
    /** Names the mod whose service call is being answered. */
    void (*service_caller)(void* ctx, PierStrSink sink);
    /** Adds a dimension whose chunks the mod fills. Each palette has one name a line. */
    int32_t (*md_add_dimension_generated)(
        PierStr name, PierStr spec_snbt, PierStr material_palette, PierStr biome_palette,
        PierGenerateChunkFn fn, void* user);
    /** Sets the grid for the rules about crossing cells. A cell size of 0 removes it. */
    bool (*md_set_dimension_cells)(int32_t dim_id, int32_t cell, int32_t gap);

    /* Registries */

    /** Describes each block, item or entity type as a JSON object. */
    bool (*registry_list)(int32_t kind, void* ctx, PierStrSink sink);
} PierApi;

/**
 * What a mod tells the host about itself. It comes zeroed, and a NULL step counts as a
 * success. Fields may be appended.
 */
typedef struct PierModVTable {
    uint32_t struct_size;
    uint32_t abi_version;
    uint32_t mod_flags;
    uint32_t _reserved0;
    void* instance;
    bool (*on_enable)(void* instance);
    bool (*on_disable)(void* instance);
    bool (*on_unload)(void* instance);
} PierModVTable;

/** The entry point, called once on the main thread. Returning false stops the load. */
typedef bool (*PierMainFn)(const PierApi* api, PierModHandle self, PierModVTable* out_vtable);

#ifdef __cplusplus
}
#endif

#endif
