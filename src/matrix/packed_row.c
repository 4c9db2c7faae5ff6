/*
 * packed_row.c
 *		Packing the rows of a source into bytes, for a queue or for a node.
 *
 * A packed row is its columns in order, without dropped ones.  Each begins with a byte:
 *
 *     0          NULL
 *     1 to 8     so many bytes of the value's ordinal follow, big-endian and without redundant
 *                sign bytes, so there is nothing to parse
 *     9 to 254   that many bytes less nine follow
 *     255        a length of four bytes follows, and then so many bytes
 *
 * Those bytes are a string's, a bytea's or a uuid's own, or else the value's text form.  So a row
 * can be walked without knowing its types, and holds no OID.
 *
 * A *signature* has a byte for each column, which says how that is packed.  Rows that are stored
 * with their signature can be read after a column has been added, or its type widened.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"
#include "port/pg_bitutils.h"
#include "port/pg_bswap.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/uuid.h"

#include "aggregate/scalar.h"
#include "compat.h"
#include "expr/guard.h"
#include "matrix/key.h"
#include "matrix/packed_row.h"
#include "matrix/text_form.h"

#define AIM_FIRST_BYTES_TAG 9
#define AIM_LONG_BYTES_TAG 255

/*
 * A signature has a type's position in this array, or one of the two numbers below.  Only append.
 */
static const Oid signature_types[] = {TEXTOID, BYTEAOID,	 UUIDOID,		BOOLOID,   INT2OID,
									  INT4OID, INT8OID,		 FLOAT4OID,		FLOAT8OID, DATEOID,
									  TIMEOID, TIMESTAMPOID, TIMESTAMPTZOID};

#define AIM_SIGNATURE_TEXT_FORM 63
#define AIM_SIGNATURE_SCALED 64 /* plus the scale */
#define AIM_MAX_SIGNATURE_SCALE 18

typedef struct Column
{
	int number; /* in the row */
	AimScalar scalar;
	AimTextCheck check;
	bool may_dangle; /* see aim_packer_allow_dangling() */
} Column;

struct AimPacker
{
	bool needs_sandbox;
	AimSignature signature;
	Column columns[FLEXIBLE_ARRAY_MEMBER];
};

pg_noreturn static void
report_invalid(void)
{
	ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED), errmsg("invalid packed row"));
}

/* Return a type's byte in a signature. */
static uint8
signature_of(const AimScalar *scalar)
{
	Oid type = scalar->type == VARCHAROID || scalar->type == BPCHAROID ? TEXTOID : scalar->type;

	if (scalar->form == AIM_FORM_SCALED)
		return AIM_SIGNATURE_SCALED + scalar->scale;
	for (int i = 0; i < lengthof(signature_types); i++)
		if (signature_types[i] == type)
			return i;
	return AIM_SIGNATURE_TEXT_FORM;
}

/* Describe the values that have this byte in a signature.  A text form is read as a string. */
static AimScalar
scalar_of(uint8 kind)
{
	if (kind < lengthof(signature_types))
		return aim_scalar_describe(signature_types[kind], -1);
	if (kind == AIM_SIGNATURE_TEXT_FORM)
		return aim_scalar_describe(TEXTOID, -1);
	if (kind < AIM_SIGNATURE_SCALED || kind > AIM_SIGNATURE_SCALED + AIM_MAX_SIGNATURE_SCALE)
		report_invalid();
	return aim_scalar_scaled(kind - AIM_SIGNATURE_SCALED);
}

/* Prepare to pack or unpack the rows of a source, in the current memory context. */
AimPacker *
aim_packer_create(TupleDesc source)
{
	AimPacker *packer = palloc0(offsetof(AimPacker, columns) + source->natts * sizeof(Column));
	uint8 *kinds = palloc(source->natts);
	int count = 0;

	for (int i = 0; i < source->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(source, i);
		Column *column = &packer->columns[count];

		if (attribute->attisdropped)
			continue;
		*column = (Column){i, aim_scalar_describe(attribute->atttypid, attribute->atttypmod)};
		kinds[count] = signature_of(&column->scalar);
		if (kinds[count++] != AIM_SIGNATURE_TEXT_FORM)
			continue;
		column->check = aim_text_form_check_for(column->scalar.type);
		packer->needs_sandbox |= column->scalar.type != NUMERICOID;
	}
	packer->signature = (AimSignature){count, kinds, GetDatabaseEncoding()};
	return packer;
}

/*
 * Have the packer unpack a reference to a dropped object as NULL, instead of raising an error,
 * except in the columns with the "needed" attnos.  A value of a type such as regclass is packed as
 * a name, which may be gone by the time it is unpacked.
 */
void
aim_packer_allow_dangling(AimPacker *packer, const Bitmapset *needed)
{
	for (int i = 0; i < packer->signature.ncolumns; i++)
	{
		Column *column = &packer->columns[i];

		column->may_dangle = packer->signature.kinds[i] == AIM_SIGNATURE_TEXT_FORM &&
							 !bms_is_member(column->number + 1, needed) &&
							 !aim_key_type_can_be_stored(column->scalar.type);
	}
}

/* Return the signature of the rows that a packer packs. */
const AimSignature *
aim_packer_signature(const AimPacker *packer)
{
	return &packer->signature;
}

/* Return true if writing a value as text could depend on the settings, or run a user's code. */
bool
aim_packer_needs_sandbox(const AimPacker *packer)
{
	return packer->needs_sandbox;
}

static inline void
put_ordinal(StringInfo out, int64 ordinal)
{
	uint64 magnitude = ordinal < 0 ? ~ordinal : ordinal;
	int size_bytes = (pg_leftmost_one_pos64(magnitude | 1) + 1) / BITS_PER_BYTE + 1;
	uint64 bytes = pg_hton64((uint64) ordinal << (64 - size_bytes * BITS_PER_BYTE));

	if (unlikely(out->len + 1 + (int) sizeof(bytes) >= out->maxlen))
		enlargeStringInfo(out, 1 + sizeof(bytes));
	out->data[out->len] = (char) size_bytes;
	memcpy(out->data + out->len + 1, &bytes, sizeof(bytes));
	out->len += 1 + size_bytes;
}

static void
put_bytes(StringInfo out, const void *bytes, Size size_bytes)
{
	pq_sendbyte(out, Min(AIM_FIRST_BYTES_TAG + size_bytes, AIM_LONG_BYTES_TAG));
	if (AIM_FIRST_BYTES_TAG + size_bytes >= AIM_LONG_BYTES_TAG)
		pq_sendint32(out, size_bytes);
	pq_sendbytes(out, bytes, (int) size_bytes);
}

/* Append a value of a type without ordinals.  "kind" is the column's byte in the signature. */
static void
put_other(StringInfo out, const Column *column, uint8 kind, Datum value)
{
	Oid type = column->scalar.type;

	if (type == UUIDOID)
		put_bytes(out, DatumGetUUIDP(value)->data, UUID_LEN);
	else if (kind != AIM_SIGNATURE_TEXT_FORM)
	{
		const struct varlena *bytes = PG_DETOAST_DATUM_PACKED(value);

		put_bytes(out, VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes));
	}
	else
	{
		const char *text;

		if (column->check != AIM_TEXT_CHECK_NONE)
		{
			if (get_typlen(type) == -1)
				value = PointerGetDatum(PG_DETOAST_DATUM(value));
			aim_text_form_check(column->check, type, value);
		}
		text = aim_text_form_write(type, value);
		put_bytes(out, text, strlen(text));
	}
}

/*
 * Append a fully deformed row.  Raises an error for a value that would not be unpacked as it is.
 * Call this in the sandbox if the packer needs that.  It leaks into the current memory context.
 */
void
aim_packer_put_row(const AimPacker *packer, StringInfo out, const TupleTableSlot *row)
{
	for (int i = 0; i < packer->signature.ncolumns; i++)
	{
		const Column *column = &packer->columns[i];
		Datum value = row->tts_values[column->number];

		if (row->tts_isnull[column->number])
			pq_sendbyte(out, 0);
		else if (aim_scalar_has_ordinals(&column->scalar))
			put_ordinal(out, aim_scalar_to_ordinal(&column->scalar, value));
		else
			put_other(out, column, packer->signature.kinds[i], value);
	}
}

/* A packed value. */
typedef struct Packed
{
	uint8 tag;
	int size_bytes;
	const char *bytes;
} Packed;

/* Read the next value into *packed.  Returns false if the input ends before that does. */
static inline bool
try_get_packed(StringInfo in, Packed *packed)
{
	if (unlikely(in->cursor >= in->len))
		return false;
	packed->size_bytes = packed->tag = (uint8) in->data[in->cursor++];
	if (packed->tag == AIM_LONG_BYTES_TAG)
		packed->size_bytes = in->len - in->cursor >= (int) sizeof(int32)
								 ? (int) pq_getmsgint(in, sizeof(int32))
								 : -1;
	else if (packed->tag >= AIM_FIRST_BYTES_TAG)
		packed->size_bytes = packed->tag - AIM_FIRST_BYTES_TAG;
	if (unlikely(packed->size_bytes < 0 || packed->size_bytes > in->len - in->cursor))
		return false;
	packed->bytes = in->data + in->cursor;
	in->cursor += packed->size_bytes;
	return true;
}

static inline Packed
get_packed(StringInfo in)
{
	Packed packed;

	if (unlikely(!try_get_packed(in, &packed)))
		report_invalid();
	return packed;
}

/* Return true if the rest of the input has at least so many whole values. */
bool
aim_packed_row_has_values(StringInfoData in, int64 nvalues)
{
	Packed packed;

	for (int64 i = 0; i < nvalues; i++)
		if (!try_get_packed(&in, &packed))
			return false;
	return true;
}

/* Move past so many packed values. */
void
aim_packed_row_skip(StringInfo in, int nvalues)
{
	for (int i = 0; i < nvalues; i++)
		(void) get_packed(in);
}

static inline Datum
unpack_ordinal(Packed packed, const AimScalar *scalar)
{
	uint64 ordinal = packed.size_bytes > 0 && (signed char) packed.bytes[0] < 0 ? PG_UINT64_MAX : 0;

	for (int i = 0; i < packed.size_bytes; i++)
		ordinal = ordinal << BITS_PER_BYTE | (uint8) packed.bytes[i];
	if (packed.tag >= AIM_FIRST_BYTES_TAG || !aim_scalar_ordinal_is_valid(scalar, (int64) ordinal))
		report_invalid();
	return aim_scalar_from_ordinal(scalar, (int64) ordinal);
}

/*
 * Return a value of a type without ordinals, from bytes that are in this encoding if they are text.
 */
static Datum
unpack_other(Packed packed, Oid type, uint8 kind, int encoding)
{
	char *bytes = memcpy(palloc(packed.size_bytes + 1), packed.bytes, packed.size_bytes);

	if (packed.tag < AIM_FIRST_BYTES_TAG || (type == UUIDOID && packed.size_bytes != UUID_LEN))
		report_invalid();
	if (type == UUIDOID)
		return PointerGetDatum(bytes);

	bytes[packed.size_bytes] = '\0';
	if (type != BYTEAOID && encoding != GetDatabaseEncoding())
	{
		bytes = pg_any_to_server(bytes, packed.size_bytes, encoding);
		packed.size_bytes = (int) strlen(bytes);
	}
	return kind == AIM_SIGNATURE_TEXT_FORM
			   ? aim_text_form_read(type, bytes)
			   : PointerGetDatum(cstring_to_text_with_len(bytes, packed.size_bytes));
}

static inline Datum
unpack(Packed packed, const AimScalar *scalar, uint8 kind, int encoding)
{
	return aim_scalar_has_ordinals(scalar) ? unpack_ordinal(packed, scalar)
										   : unpack_other(packed, scalar->type, kind, encoding);
}

/* Unpack a value that was packed when its column had another type, and convert it by its text. */
static Datum
unpack_converted(Packed packed, const AimScalar *wanted, uint8 kind, int encoding)
{
	AimScalar stored = scalar_of(kind);
	char *text = aim_text_form_write(stored.type, unpack(packed, &stored, kind, encoding));
	Oid function;
	Oid parameter;

	getTypeInputInfo(wanted->type, &function, &parameter);
	return OidInputFunctionCall(function, text, parameter, wanted->typmod);
}

/* The arguments and the result of unpack_reference(). */
typedef struct Reference
{
	Packed packed;
	Oid type;
	int encoding;
	Datum value;
} Reference;

/* Guarded work: unpack a value that names objects of the database. */
static void
unpack_reference(AimGuard *guard, void *arg)
{
	Reference *reference = arg;

	reference->value = unpack_other(reference->packed, reference->type, AIM_SIGNATURE_TEXT_FORM,
									reference->encoding);
}

/*
 * Read a row that was packed with "signature" into a virtual slot, and return the slot.  Columns
 * that have been added since are NULL.  The values are in the current memory context.  Call this in
 * the sandbox.
 */
TupleTableSlot *
aim_packer_get_row(const AimPacker *packer, const AimSignature *signature, StringInfo in,
				   TupleTableSlot *row)
{
	if (signature->ncolumns > packer->signature.ncolumns)
		report_invalid();

	ExecStoreAllNullTuple(row);
	for (int i = 0; i < signature->ncolumns; i++)
	{
		const Column *column = &packer->columns[i];
		uint8 kind = signature->kinds[i];
		Packed packed = get_packed(in);

		if (packed.tag == 0)
			continue;
		if (unlikely(column->may_dangle) && kind == AIM_SIGNATURE_TEXT_FORM)
		{
			Reference reference = {packed, column->scalar.type, signature->encoding};

			row->tts_isnull[column->number] = aim_guard_try(unpack_reference, &reference) != NULL;
			row->tts_values[column->number] = reference.value;
			continue;
		}
		row->tts_isnull[column->number] = false;
		row->tts_values[column->number] =
			likely(kind == packer->signature.kinds[i])
				? unpack(packed, &column->scalar, kind, signature->encoding)
				: unpack_converted(packed, &column->scalar, kind, signature->encoding);
	}
	return row;
}
