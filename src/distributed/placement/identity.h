/*
 * identity.h
 *		Telling a coordinator from its copies.
 */
#ifndef AIM_DISTRIBUTED_PLACEMENT_IDENTITY_H
#define AIM_DISTRIBUTED_PLACEMENT_IDENTITY_H

#include "access/xlogdefs.h"

typedef struct AimIdentity
{
	uint64 system;
	Oid database;
	bool is_standby; /* then the rest is not set */
	TimeLineID timeline;
	TimeLineID promoted_from; /* it is the promoted standby of each timeline from this one on */
	uint64 inode;			  /* of the control file */
} AimIdentity;

typedef enum AimKinship
{
	AIM_KINSHIP_SAME,	   /* the coordinator itself, or a standby, which can only read */
	AIM_KINSHIP_SUCCESSOR, /* a standby of it that has been promoted */
	AIM_KINSHIP_COPY,
} AimKinship;

extern const AimIdentity *aim_identity_own(void);
extern char *aim_identity_text(const AimIdentity *identity);
extern AimKinship aim_identity_compare(const AimIdentity *identity, const char *text);

#endif
