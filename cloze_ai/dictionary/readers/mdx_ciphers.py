"""The hashes and ciphers with which MDict scrambles a file under a key that the file holds.

Python has none of them. They only ever see a few bytes, or an index.
"""

import struct

_ORDERS = (
    "0123456789abcdef 74d1a6f3c0952eb8 3ae49f812706db5c 19ba08c4d37fe562",
    "5e7092b4d6f81a3c 6b370d5aef8c4912 f5137e69b8c2a04d 86413bf05c2d97ae",
)
_SHIFTS = (
    "befc5879bdef6798 768db97f7cf9b7dc bd67e9dfe8d65c75 bcefef989e56865c",
    "899bdff5778beec6 9df7c89b77c76fdb 97fb866ecd5edd75 f58bee6e69c9c5f8",
)
_ADDED = ((0, 0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC), (0x50A28BE6, 0x5C4DD124, 0x6D703EF3, 0))
_P1, _P2, _P3 = 0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9
_P4, _P5 = 0x85EBCA77C2B2AE63, 0x27D4EB2F165667C5
_COLUMNS = ((0, 4, 8, 12), (5, 9, 13, 1), (10, 14, 2, 6), (15, 3, 7, 11))
_ROWS = ((0, 1, 2, 3), (5, 6, 7, 4), (10, 11, 8, 9), (15, 12, 13, 14))


def _rotated(value: int, by: int, bits: int = 32) -> int:
    value %= 1 << bits
    return (value << by | value >> bits - by) % (1 << bits)


def ripemd128(data: bytes) -> bytes:
    """The RIPEMD-128 hash of at most 55 bytes."""
    words = struct.unpack(
        "<16I", (data + b"\x80").ljust(56, b"\0") + struct.pack("<Q", 8 * len(data))
    )
    start, ends = (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476), []
    for side in (0, 1):
        a, b, c, d = start
        steps = zip(_ORDERS[side].replace(" ", ""), _SHIFTS[side].replace(" ", ""), strict=True)
        for step, (word, shift) in enumerate(steps):
            mixes = (b ^ c ^ d, b & c | ~b & d, (b | ~c) ^ d, b & d | c & ~d)
            total = a + mixes[3 - step // 16 if side else step // 16] + _ADDED[side][step // 16]
            a, b, c, d = d, _rotated(total + words[int(word, 16)], int(shift, 16)), b, c
        ends.append((a, b, c, d))
    sums = (start[(i + 1) % 4] + ends[0][(i + 2) % 4] + ends[1][(i + 3) % 4] for i in range(4))
    return struct.pack("<4I", *(value % 2**32 for value in sums))


def xxh64(data: bytes) -> bytes:
    """The xxHash64 of at most 31 bytes."""
    state = _P5 + len(data)
    while len(data) >= 8:
        lane = _rotated(int.from_bytes(data[:8], "little") * _P2, 31, 64) * _P1
        state, data = _rotated(state ^ lane, 27, 64) * _P1 + _P4, data[8:]
    if len(data) >= 4:
        lane = int.from_bytes(data[:4], "little") * _P1
        state, data = _rotated(state ^ lane, 23, 64) * _P2 + _P3, data[4:]
    for byte in data:
        state = _rotated(state ^ byte * _P5, 11, 64) * _P1
    for shift, factor in ((33, _P2), (29, _P3), (32, 1)):
        state %= 2**64
        state = (state ^ state >> shift) * factor
    return state.to_bytes(8)


def salsa8(data: bytes, key: bytes) -> bytes:
    """Salsa20/8 with a key of 16 bytes and a nonce of zeros."""
    stream = b""
    while len(stream) < len(data):
        middle = bytes(8) + struct.pack("<Q", len(stream) // 64)
        start = struct.unpack("<16I", b"expa" + key + b"nd 1" + middle + b"6-by" + key + b"te k")
        x = list(start)
        for a, b, c, d in (_COLUMNS + _ROWS) * 4:
            x[b] ^= _rotated(x[a] + x[d], 7)
            x[c] ^= _rotated(x[b] + x[a], 9)
            x[d] ^= _rotated(x[c] + x[b], 13)
            x[a] ^= _rotated(x[d] + x[c], 18)
        stream += struct.pack("<16I", *((p + q) % 2**32 for p, q in zip(x, start, strict=True)))
    return bytes(p ^ q for p, q in zip(data, stream, strict=False))


def unshuffled(data: bytes, key: bytes) -> bytes:
    """MDict's own cipher."""
    pairs = enumerate(zip(data, b"\x36" + data, strict=False))
    return bytes(((b >> 4 | b << 4) ^ before ^ i ^ key[i % 16]) & 255 for i, (b, before) in pairs)
