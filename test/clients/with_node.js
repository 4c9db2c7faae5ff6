// Uses aim through node-postgres, in a database with nothing but the extension.
//
// The argument is the port of the server itself. If PGPORT is another, that is a pool in
// transaction mode, whose sessions keep no prepared statements.
const assert = require('node:assert/strict');
const { once } = require('node:events');
const { Readable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { test } = require('node:test');
const { Client } = require('pg');
const copyStreams = require('pg-copy-streams');

const serverPort = process.argv[2];
const isPooled = process.env.PGPORT !== serverPort;
const events = Array.from({ length: 100 }, (_, i) => ({
  ts: new Date(Date.UTC(2024, 2, 1, 0, 0, i)), card: i % 7, cents: i, shop: `Café ${i}`,
}));

// Each card fires at its third event.
const fired = events.slice(14, 21).map(({ ts, card }) => ({ key: { card }, event_time: ts }));

async function connect(context, options) {
  const client = new Client(options);
  await client.connect();
  context.after(() => client.end());
  return client;
}

// Has "feed" send all the events and return their firings, and checks the profiles.
function scenario(name, feed) {
  test(name, async (context) => {
    const db = await connect(context);
    await db.query(`
      DROP TABLE IF EXISTS cards, payments;
      DELETE FROM aim_firing;
      CREATE TABLE payments (ts timestamptz, card int, cents int, shop text) USING aim_stream;
      SELECT aim_create_matrix('cards', 'payments', 'card', 'ts', clock => 'event')`);
    for (const attribute of [['n', 'count(*)'], ['spent', 'sum(cents)'], ['shop', 'last(shop)']]) {
      await db.query('SELECT aim_add_attribute($1, $2, $3, $4)',
        ['cards', ...attribute, 'sliding 1 hour']);
    }
    await db.query(`INSERT INTO aim_campaign (matrix, name, condition, once_per, notify)
                    VALUES ($1, $2, $3, $4, $5)`, ['cards', 'third', 'n >= 3', 'lifetime', 'offers']);

    assert.deepEqual(await feed(db, context), fired);
    for (let card = 0; card < 7; card++) {
      const own = events.filter((event) => event.card === card);
      const { rows } = await db.query({
        name: isPooled ? undefined : 'profile',
        text: 'SELECT n::int, spent::int, shop FROM cards WHERE card = $1',
        values: [card],
      });
      const spent = own.reduce((sum, event) => sum + event.cents, 0);
      assert.deepEqual(rows, [{ n: own.length, spent, shop: own.at(-1).shop }]);
    }
  });
}

async function inTransaction(db, send) {
  await db.query('BEGIN');
  await send();
  const { rows } = await db.query('SELECT key, event_time FROM aim_fired() ORDER BY id');
  await db.query('COMMIT');
  return rows;
}

function insertArrays(db) {
  return db.query(
    'INSERT INTO payments SELECT * FROM unnest($1::timestamptz[], $2::int[], $3::int[], $4::text[])',
    Object.keys(events[0]).map((column) => events.map((event) => event[column])));
}

function integer(size, value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt(value));
  return bytes.subarray(8 - size);
}

function* binaryCopy() {
  yield Buffer.concat([Buffer.from('PGCOPY\n\xff\r\n\0', 'latin1'), integer(8, 0)]);
  for (const { ts, card, cents, shop } of events) {
    const microseconds = (ts - Date.UTC(2000, 0, 1)) * 1000;
    const fields = [integer(8, microseconds), integer(4, card), integer(4, cents), Buffer.from(shop)];
    yield Buffer.concat([integer(2, 4), ...fields.flatMap((field) => [integer(4, field.length), field])]);
  }
  yield integer(2, -1);
}

scenario('single events', async (db) => {
  const firings = [];
  for (const event of events) {
    const { rows } = await db.query({
      name: isPooled ? undefined : 'ingest',
      text: 'SELECT key, event_time FROM aim_ingest(ROW($1, $2, $3, $4)::payments)',
      values: Object.values(event),
    });
    firings.push(...rows);
  }
  return firings;
});

scenario('a batch as JSON', async (db) => {
  const query = 'SELECT key, event_time FROM aim_ingest($1, $2)';
  await assert.rejects(db.query(query, ['payments', JSON.stringify([...events, { Card: 1 }])]),
    { code: '42703' });
  return (await db.query(query, ['payments', JSON.stringify(events)])).rows;
});

scenario('a batch as arrays', (db) => inTransaction(db, () => insertArrays(db)));

scenario('binary COPY', (db) => inTransaction(db, () => pipeline(
  Readable.from(binaryCopy()), db.query(copyStreams.from('COPY payments FROM STDIN (FORMAT binary)')))));

scenario('a consumer', async (db, context) => {
  const listener = await connect(context, { port: serverPort });
  await listener.query('LISTEN offers');
  const [[notification]] = await Promise.all([once(listener, 'notification'), insertArrays(db)]);
  assert.equal(notification.channel, 'offers');

  const { rows } = await db.query(`
    WITH taken AS (DELETE FROM aim_firing WHERE id IN (SELECT id FROM aim_firing FOR UPDATE SKIP LOCKED)
                   RETURNING *)
    SELECT key, event_time FROM taken ORDER BY id`);
  return rows;
});
