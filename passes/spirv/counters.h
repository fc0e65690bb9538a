#pragma once

/* A counter is named after its buffer, as DXC names it. */
#define COUNTER_PREFIX "counter.var."
