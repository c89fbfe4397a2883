#pragma once

#define RIGMILL_VERSION "0.1.0"
