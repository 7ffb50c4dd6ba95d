/* Constant moduli, low limb first, each with -1/p mod 2^64. */
#ifndef KERNELS_MODULI_H
#define KERNELS_MODULI_H

#include <stdint.h>

/* Random primes that fill their top limb: no digit is special and no bit is spare. */
static const uint64_t generic3[3] = {0x1f3c42b2e2cbbb93, 0xb3618e1ca06d7a69, 0xac9f21df74f09af5};
static const uint64_t generic3_inverse = 0x61e92e1937aa6565;

static const uint64_t generic4[4] = {0xd8f5f877585ba7a5, 0x39f0dffdef7d9ea2, 0x46ab5ec5b802e168,
                                     0xa298ab8779476af8};
static const uint64_t generic4_inverse = 0xcae4b398c9c117d3;

static const uint64_t generic5[5] = {0x60fb37cfb3eff555, 0x2e3c51c50b12868a, 0xac2835e96f938ccf,
                                     0x3f592f918c4cb36f, 0xf0521b27eff8e82a};
static const uint64_t generic5_inverse = 0x256b7af15f6fa003;

static const uint64_t generic6[6] = {0x1054152efe66bd2b, 0x2df0bbe5b3eaeaa1, 0x981fb7ad773fb1c6,
                                     0x3464210496c220d3, 0xa0e2e9e71747e70a, 0xbc5a25e6570a9cff};
static const uint64_t generic6_inverse = 0x6dceb3785723e67d;

static const uint64_t generic7[7] = {0x2a353567c1a229d7, 0x7a422131d8e1bbce, 0xbc2d09ca286a6178,
                                     0x838e9fad854ceb5b, 0xb6fee0907bb06713, 0x4464586710e0736e,
                                     0x99da6faea3963136};
static const uint64_t generic7_inverse = 0x55f060334c2c2619;

static const uint64_t generic8[8] = {0x311600e29d5f6611, 0x1457b77a9bad623d, 0x5b7b151ca7d8829d,
                                     0x9d0a8901e0dfef20, 0xf4aa7eb504b1a8ed, 0xa8214d1aca3340b3,
                                     0xe1396ccd9c0545d5, 0xc08e333dc3d4e8b8};
static const uint64_t generic8_inverse = 0xd1dd282d854fb50f;

/* 2^256 - 2^224 + 2^192 + 2^96 - 1 */
static const uint64_t p256[4] = {0xffffffffffffffff, 0x00000000ffffffff, 0x0000000000000000,
                                 0xffffffff00000001};
static const uint64_t p256_inverse = 0x0000000000000001;

/* The order of the P-256 curve. */
static const uint64_t p256_order[4] = {0xf3b9cac2fc632551, 0xbce6faada7179e84, 0xffffffffffffffff,
                                       0xffffffff00000000};
static const uint64_t p256_order_inverse = 0xccd1c8aaee00bc4f;

/* 2^384 - 2^128 - 2^96 + 2^32 - 1 */
static const uint64_t p384[6] = {0x00000000ffffffff, 0xffffffff00000000, 0xfffffffffffffffe,
                                 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff};
static const uint64_t p384_inverse = 0x0000000100000001;

/* 2^256 - 2^32 - 977 */
static const uint64_t secp256k1[4] = {0xfffffffefffffc2f, 0xffffffffffffffff, 0xffffffffffffffff,
                                      0xffffffffffffffff};
static const uint64_t secp256k1_inverse = 0xd838091dd2253531;

/* 2^255 - 19 */
static const uint64_t p25519[4] = {0xffffffffffffffed, 0xffffffffffffffff, 0xffffffffffffffff,
                                   0x7fffffffffffffff};
static const uint64_t p25519_inverse = 0x86bca1af286bca1b;

/* The base field of BLS12-381. */
static const uint64_t bls381[6] = {0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624,
                                   0x64774b84f38512bf, 0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a};
static const uint64_t bls381_inverse = 0x89f3fffcfffcfffd;

#endif
