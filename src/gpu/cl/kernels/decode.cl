// QUAD neighbouring values of a row, from a table of any format and to a dst of any float type.
//
// The usual programs have the table's format compiled in, as FORMAT. They need the elements of a row to be adjacent, in
// the table and in dst, and QUAD values to share their scale. The general programs take all that from their arguments.
#if GENERAL
#define FORMAT_OF(table) ((int)(table)->format)
#define STEP_OF(step, size) (step)
#else
#define FORMAT_OF(table) FORMAT
#define STEP_OF(step, size) (size)
#endif

#define TABLE_PARAMETERS Input codes, Input scales, Input zero_points
#define TABLE_ARGUMENTS codes, scales, zero_points

/// The values of a row from `column` on that fit in a quad.
INLINE uint values_from(const TableArgs *table, uint column)
{
    return is_gguf(FORMAT_OF(table)) ? QUAD : min((uint)table->width - column, (uint)QUAD);
}

INLINE float4 load_floats(Input from, Offset step, int format, uint count)
{
    const uint4 bits = convert_uint4(load_lanes(from, step, block_bytes(format), count));
    return format == FORMAT_F16 ? from_f16(convert_ushort4(bits))
                                : as_float4(format == FORMAT_BF16 ? BF16_TO_F32(bits) : bits);
}

INLINE void store_floats(Output to, Offset step, int format, uint count, float4 values)
{
    const uint4 wide = as_uint4(values);
    if (format == FORMAT_F32)
    {
        store_lanes(to, STEP_OF(step, 4), 4, count, convert_ulong4(wide));
        return;
    }
    const uint4 bits = format == FORMAT_BF16 ? F32_TO_BF16(wide) : convert_uint4(to_f16(values));
    store_lanes(to, STEP_OF(step, 2), 2, count, convert_ulong4(bits));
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
    const Offset step   = STEP_OF(table->codes.step, is_plain(format) ? block_bytes(format) : 1);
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
