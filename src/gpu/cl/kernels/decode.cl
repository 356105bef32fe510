// QUAD neighbouring values of a row, from a table of any format and to a dst of any float type.
//
// The usual programs have the table's format compiled in, as FORMAT. They need the elements of a row to be adjacent, in
// the table and in dst, and QUAD values to share their scale. The general programs take all that from their arguments.
#if GENERAL
#define FORMAT_OF(table) ((int)(table)->format)
#define STEP_OF(matrix, size) ((matrix).step)
#else
#define FORMAT_OF(table) FORMAT
#define STEP_OF(matrix, size) (size)
#endif

#define TABLE_PARAMETERS Input codes, Input scales, Input zero_points
#define TABLE_ARGUMENTS codes, scales, zero_points

/// The values of a row from `column` on that fit in a quad.
INLINE uint values_from(const TableArgs *table, uint column)
{
    return is_gguf(FORMAT_OF(table)) ? QUAD : min((uint)table->width - column, (uint)QUAD);
}

INLINE float4 to_floats(uint4 bits, int format)
{
    return format == FORMAT_F16 ? from_f16(convert_ushort4(bits))
                                : as_float4(format == FORMAT_BF16 ? BF16_TO_F32(bits) : bits);
}

INLINE float4 load_floats(Input from, Offset step, int format, uint count)
{
    const uint size = block_bytes(format);
    if (!GENERAL && count == QUAD)
    {
        return to_floats(size == 4 ? vload4(0, (__global const uint *)from)
                                   : convert_uint4(vload4(0, (__global const ushort *)from)),
                         format);
    }
    return to_floats((uint4)((uint)load_bits(from, size), (uint)load_bits(from + LANE(1, count) * step, size),
                             (uint)load_bits(from + LANE(2, count) * step, size),
                             (uint)load_bits(from + LANE(3, count) * step, size)),
                     format);
}

INLINE void store_lanes(Output to, Offset step, uint size, uint count, long4 lanes)
{
    store_bits(to, size, lanes.x);
    if (count > 1)
        store_bits(to + step, size, lanes.y);
    if (count > 2)
        store_bits(to + 2 * step, size, lanes.z);
    if (count > 3)
        store_bits(to + 3 * step, size, lanes.w);
}

INLINE void store_floats(Output to, Offset step, int format, uint count, float4 values)
{
    const uint4 wide = as_uint4(values);
    const uint4 bits = format == FORMAT_F32    ? wide
                       : format == FORMAT_BF16 ? F32_TO_BF16(wide)
                                               : convert_uint4(to_f16(values));
    if (GENERAL || count != QUAD)
        store_lanes(to, step, format == FORMAT_F32 ? 4 : 2, count, convert_long4(bits));
    else if (format == FORMAT_F32)
        vstore4(bits, 0, (__global uint *)to);
    else
        vstore4(convert_ushort4(bits), 0, (__global ushort *)to);
}

/// The value of a code, in a format that keeps its scales apart.
INLINE float scaled(const TableArgs *table, Input scales, Input zero_points, Offset row, uint column, float code)
{
    const uint  block  = DIVIDE(column, table->block_size);
    const Bytes points = {zero_points + ELEMENT(table->zero_points, row, 0), table->zero_points.step, 1};
    const int   zero   = zero_points != 0 ? zero_point_at(FORMAT_OF(table), points, block) : (int)table->zero_point;
    const Input scale  = scales + ELEMENT(table->scales, row, block);
    return (code - (float)zero) *
           (table->has_half_scales ? from_f16((ushort4)LOAD(ushort, 2, scale)).x : LOAD(float, 4, scale));
}

/// In a usual program all lanes name one column, so the compiler reads their zero and scale once.
#define SCALED(lane, code) scaled(table, scales, zero_points, row, column + (GENERAL ? LANE(lane, count) : 0), code)

/// `column` is a multiple of QUAD.
INLINE float4 decode(const TableArgs *table, TABLE_PARAMETERS, Offset row, uint column)
{
    const int    format = FORMAT_OF(table);
    const uint   count  = values_from(table, column);
    const Offset step   = STEP_OF(table->codes, is_plain(format) ? block_bytes(format) : 1);
    const Offset start  = ELEMENT(table->codes, row, 0);
    if (is_plain(format))
    {
        return load_floats(codes + (start + column * step), step, format, count);
    }

    const uint   n      = column & (block_values(format) - 1); // Oclgrind cannot run what LLVM makes of % here.
    const Offset offset = (Offset)(column / block_values(format)) * block_bytes(format);
    const Bytes  block  = {codes + (start + offset * step), step, count};
    const float4 values = convert_float4(codes_from(format, block, n));
    if (has_scales_apart(format))
    {
        return (float4)(SCALED(0, values.x), SCALED(1, values.y), SCALED(2, values.z), SCALED(3, values.w));
    }
    const Offset trailer = table->width / block_values(format);
    const Bytes  factors = {codes + (start + (is_rowwise(format) ? trailer : offset) * step), step, count};
    return DECODED(format, values - (float)code_of_zero(format), scale_of(format, factors, n),
                   bias_of(format, factors, n));
}
