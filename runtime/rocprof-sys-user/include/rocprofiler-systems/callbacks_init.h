/* Part of types.h: an initializer for a rocprofsys_user_callbacks_t with no callback. */
#pragma once

#include <stddef.h>

#ifndef ROCPROFSYS_USER_CALLBACKS_INIT
#define ROCPROFSYS_USER_CALLBACKS_INIT {NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL}
#endif
