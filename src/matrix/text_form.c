/*
 * text_form.c
 *		Storing keys and values as text, and checking that they can be read back.
 *
 * Most types are stored as text, which holds no OID and so survives a dump.  But the server can
 * compute values that its input functions refuse, such as a circle with a negative radius, or read
 * as another value, such as the tsquery 'a & (b & c)'.  An event with such a value is refused.
 *
 * The common types are known to have no such values, or need only a quick test.  A value of any
 * other type, user-defined ones included, is written, read back and compared.
 */
#include "postgres.h"

#include "catalog/pg_collation.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "tcop/tcopprot.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/guc.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "compat.h"
#include "matrix/key.h"
#include "matrix/leaves.h"
#include "matrix/storable.h"
#include "matrix/text_form.h"

/* A value must be readable with this much stack, which is half of the server's default. */
#define AIM_VALUE_STACK_KB 1024

/* The least max_stack_depth that the server takes. */
#define AIM_LEAST_STACK_KB 100

/* Return the palloc'd text in which a value is stored.  The caller must be in the sandbox. */
char *
aim_text_form_write(Oid type, Datum value)
{
	Oid function;
	bool is_varlena;

	/* The output function would leave out the XML declaration. */
	if (type == XMLOID)
		return TextDatumGetCString(value);
	getTypeOutputInfo(type, &function, &is_varlena);
	return OidOutputFunctionCall(function, value);
}

/* Return the value of a text from aim_text_form_write().  The caller must be in the sandbox. */
Datum
aim_text_form_read(Oid type, char *text)
{
	Oid function;
	Oid parameter;

	getTypeInputInfo(type, &function, &parameter);
	return OidInputFunctionCall(function, text, parameter, -1);
}

/* Return true if every value of this type is read back unchanged from its text form. */
static bool
is_exact(Oid type)
{
	static const Oid types[] = {
		BOOLOID,  INT2OID,	  INT4OID,	INT8OID,   OIDOID,		 FLOAT4OID,	   FLOAT8OID,
		BYTEAOID, NUMERICOID, UUIDOID,	INETOID,   CIDROID,		 MACADDROID,   MACADDR8OID,
		BITOID,	  VARBITOID,  MONEYOID, PG_LSNOID, INT4RANGEOID, INT8RANGEOID, NUMRANGEOID,
	};

	for (int i = 0; i < lengthof(types); i++)
		if (type == types[i])
			return true;
	return type_is_enum(type);
}

/* Return true for the string types, including text under another name, such as citext. */
static bool
is_string(Oid type)
{
	FmgrInfo input;
	Oid function;
	Oid parameter;

	getTypeInputInfo(type, &function, &parameter);
	fmgr_info(function, &input);
	return input.fn_addr == textin || type == VARCHAROID || type == BPCHAROID;
}

/*
 * Return how keys and opaque inputs of a type must be validated.  The type must not be a domain.
 *
 * Integer-like types and the server's strings need nothing, since they are stored as they are (see
 * persist/format.h).  Nor does json, which storable.c limits.
 */
AimTextCheck
aim_text_form_check_for(Oid type)
{
	Oid element = get_element_type(type);

	if (aim_key_type_is_word(type) || type == TEXTOID || type == VARCHAROID || type == BPCHAROID ||
		type == JSONOID || is_exact(type))
		return AIM_TEXT_CHECK_NONE;
	if (type == JSONBOID)
		return AIM_TEXT_CHECK_JSONB;
	if (is_string(type))
		return AIM_TEXT_CHECK_STRING;

	/* int2vector and oidvector have elements too, but other input functions. */
	if (OidIsValid(element) && get_array_type(element) == type)
	{
		if (is_exact(element))
			return AIM_TEXT_CHECK_ARRAY;
		if (is_string(element))
			return AIM_TEXT_CHECK_STRING_ARRAY;
	}
	return AIM_TEXT_CHECK_ROUND_TRIP;
}

/*
 * Return true if a string contains a zero byte, at which its text form would end.  A cast from
 * "char" can make such a string.
 */
static bool
has_zero_byte(Datum string)
{
	const text *bytes = DatumGetTextPP(string);

	return memchr(VARDATA_ANY(bytes), '\0', VARSIZE_ANY_EXHDR(bytes)) != NULL;
}

/*
 * Return true if any key or string in a jsonb value contains a zero byte; jsonb_set() accepts such
 * a key.  This goes through the entries of the on-disk format (see utils/jsonb.h), which takes a
 * fraction of the time that an iterator would.
 */
static bool
jsonb_has_zero_byte(const JsonbContainer *container)
{
	uint32 count = JsonContainerSize(container) * (JsonContainerIsObject(container) ? 2 : 1);
	const char *data = (const char *) &container->children[count];
	uint32 end = 0;

	check_stack_depth();
	for (uint32 i = 0; i < count; i++)
	{
		JEntry entry = container->children[i];
		uint32 start = end;

		JBE_ADVANCE_OFFSET(end, entry);
		if (JBE_ISSTRING(entry) && memchr(data + start, '\0', end - start) != NULL)
			return true;
		if (JBE_ISCONTAINER(entry) &&
			jsonb_has_zero_byte((const JsonbContainer *) (data + INTALIGN(start))))
			return true;
	}
	return false;
}

/*
 * Return true if an array is read back unchanged.  An empty array comes back with no dimensions, so
 * it must have none.  If the elements are strings, none may contain a zero byte.
 */
static bool
array_survives(ArrayType *array, bool has_strings)
{
	ArrayMetaState strings = {ARR_ELEMTYPE(array), .typlen = -1, .typalign = TYPALIGN_INT};
	ArrayIterator iterator;
	Datum element;
	bool isnull;

	if (ARR_NDIM(array) > 0 && ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)) == 0)
		return false;
	if (!has_strings)
		return true;

	iterator = array_create_iterator(array, 0, &strings);
	while (array_iterate(iterator, &element, &isnull))
		if (!isnull && has_zero_byte(element))
			return false;
	return true;
}

/*
 * Return true if two leaves whose text is the same are the same value.  Their bytes may differ
 * harmlessly, in padding or the sign of a NaN, so the type's equality decides.  Without one, only
 * the text could tell them apart.
 */
static bool
leaves_equal(const AimLeaf *a, const AimLeaf *b)
{
	TypeCacheEntry *type = lookup_type_cache(a->type, TYPECACHE_EQ_OPR_FINFO);

	if (datum_image_eq(a->value, b->value, type->typbyval, type->typlen))
		return true;

	/* For these types any difference in bytes matters, since a cast to text shows it. */
	if (a->type == XMLOID || is_string(a->type))
		return false;
	return !OidIsValid(type->eq_opr) ||
		   DatumGetBool(
			   FunctionCall2Coll(&type->eq_opr_finfo, C_COLLATION_OID, a->value, b->value));
}

/* Write a value as text and read it back, and return true if the copy equals the original. */
static bool
reads_back_equal(Oid type, Datum value)
{
	const char *text = aim_text_form_write(type, value);
	Datum copy = aim_text_form_read(type, pstrdup(text));
	const List *leaves[] = {aim_leaves_of(type, value), aim_leaves_of(type, copy)};
	bool equal = strcmp(text, aim_text_form_write(type, copy)) == 0 &&
				 list_length(leaves[0]) == list_length(leaves[1]);

	for (int i = 0; equal && i < list_length(leaves[0]); i++)
		equal = leaves_equal(list_nth(leaves[0], i), list_nth(leaves[1], i));
	return equal;
}

/* Lower max_stack_depth, until the current level of settings is left. */
static void
limit_stack(int size_kb)
{
	if (size_kb < max_stack_depth)
		set_config_option("max_stack_depth", psprintf("%d", size_kb), PGC_SUSET, PGC_S_SESSION,
						  GUC_ACTION_SAVE, true, 0, false);
}

static void
report_context(void *type)
{
	errcontext("while checking that a value of type %s can be read back from storage",
			   format_type_be(*(Oid *) type));
}

/*
 * Run reads_back_equal() with an error context, and for a large value with a smaller stack.  If the
 * type cannot read its own text, this raises the type's error.
 */
static bool
survives_round_trip(Oid type, Datum value)
{
	ErrorContextCallback context = {error_context_stack, report_context, &type};
	int guc_level = NewGUCNestLevel();
	bool survives;

	/* The process that loads the value may have less stack than this one. */
	if (get_typlen(type) == -1 && VARSIZE_ANY(DatumGetPointer(value)) > AIM_SURELY_STORABLE_BYTES)
		limit_stack(AIM_VALUE_STACK_KB);
	error_context_stack = &context;
	survives = reads_back_equal(type, value);
	error_context_stack = context.previous;
	AtEOXact_GUC(false, guc_level);
	return survives;
}

/*
 * Raise an error unless a value would come back unchanged from storage.  "check" comes from
 * aim_text_form_check_for(), and the value must not be toasted.  Leaves garbage in the current
 * memory context.
 */
void
aim_text_form_check(AimTextCheck check, Oid type, Datum value)
{
	bool survives = true;

	if (check == AIM_TEXT_CHECK_STRING)
		survives = !has_zero_byte(value);
	else if (check == AIM_TEXT_CHECK_ARRAY || check == AIM_TEXT_CHECK_STRING_ARRAY)
		survives = array_survives(DatumGetArrayTypeP(value), check == AIM_TEXT_CHECK_STRING_ARRAY);
	else if (check == AIM_TEXT_CHECK_JSONB)
		survives = !jsonb_has_zero_byte(&DatumGetJsonbP(value)->root);
	else if (check == AIM_TEXT_CHECK_ROUND_TRIP)
		survives = survives_round_trip(type, value);

	if (!survives)
		ereport(ERROR, errcode(ERRCODE_DATA_EXCEPTION),
				errmsg("a matrix cannot keep this value of type %s", format_type_be(type)),
				errdetail("It would be stored in its text form, which reads as another value."),
				errhint("To keep what it reads as, cast it to text and back."));
}

/* Return true if more stack is left than a validated value can need. */
static bool
has_ample_stack(void)
{
	int guc_level;
	bool is_ample;

	if (max_stack_depth < AIM_VALUE_STACK_KB + AIM_LEAST_STACK_KB)
		return false;
	guc_level = NewGUCNestLevel();
	limit_stack(max_stack_depth - AIM_VALUE_STACK_KB);
	is_ample = !stack_is_too_deep();
	AtEOXact_GUC(false, guc_level);
	return is_ample;
}

/*
 * Return true if an error from aim_text_form_read() means that the text can never be read.  Other
 * errors, such as a missing privilege in a domain's constraint, can be mended, and the caller must
 * not discard the value for them.
 */
bool
aim_text_form_is_unreadable(const ErrorData *error)
{
	int sqlstate = error->sqlerrcode;
	int category = ERRCODE_TO_CATEGORY(sqlstate);

	if (sqlstate == ERRCODE_STATEMENT_TOO_COMPLEX)
		return has_ample_stack();

	/* tsquery reports too many operators in a row as an internal error. */
	return category == ERRCODE_DATA_EXCEPTION ||
		   category == ERRCODE_INTEGRITY_CONSTRAINT_VIOLATION ||
		   category == ERRCODE_PROGRAM_LIMIT_EXCEEDED || sqlstate == ERRCODE_SYNTAX_ERROR ||
		   sqlstate == ERRCODE_FEATURE_NOT_SUPPORTED || sqlstate == ERRCODE_INTERNAL_ERROR;
}
