// Where a tool's values are kept in the work: all seen as a table, in which `undefined` is nothing.

import type { Field, Value, Values } from "puz-solver";
import {
  type View,
  type Work,
  isSame,
  isTable,
  keyName,
  own,
  tableOf,
  withChanges,
  withGivens,
} from "../model/work.ts";

export type Change = [id: string, value: Value | undefined];

export interface Table {
  get(work: Work, id: string): Value | undefined;
  set(work: Work, changes: Change[]): Work;
}

export function holeOf(field: Field): Value | undefined {
  return field.alternatives.flatMap((it) => (it.kind === "hole" ? [it.value] : []))[0];
}

/** A given with stated keys. A hole is one in every grid, or in none. */
export function givenTable(view: View, field: Field): Table {
  const held = (work: Work, { name }: Field, all = view.fields): Values => {
    const [value, known] = [own(work.givens, name), all.find((it) => it.name === name)];
    return isTable(value) ? value : known && view.untouched.includes(name) ? tableOf(known) : {};
  };
  const put = (work: Work, to: Field, changes: Change[]) => {
    const before = held(work, to);
    const after = withChanges<Value>(
      before,
      changes.map(([id, value]) => [id, value ?? undefined]),
    );
    return isSame(before, after) ? work : withGivens(work, { [to.name]: after });
  };
  const hole = holeOf(field);
  const others = view.fields.filter((it) => it !== field && hole !== undefined && holeOf(it) !== undefined);
  const matchHoles = (changes: Change[]) => (work: Work, other: Field) => {
    const differing = changes.filter(([id, value]) => (value === hole) !== (own(held(work, other), id) === hole));
    return put(
      work,
      other,
      differing.map(([id, value]) => [id, value === hole ? hole : undefined]),
    );
  };
  return {
    get: (work, id) => own(held(work, field), id) ?? undefined,
    set: (work, changes) => others.reduce(matchHoles(changes), put(work, field, changes)),
  };
}

/** The rows of a grid that is as large as its value. */
export function rowsOf(work: Work, field: Field): Value[][] {
  const held = own(work.givens, field.name);
  if (Array.isArray(held) && held.every((row) => Array.isArray(row))) return held;
  const rows: Value[][] = [];
  for (const { keys, value } of field.entries) (rows[(keys[0] as number[])[0] ?? 0] ??= []).push(value);
  return rows;
}

export function elasticTable(field: Field): Table {
  const places = new Map(field.entries.map((it) => [keyName(it), it.keys[0] as [number, number]]));
  return {
    get(work, id) {
      const [row, col] = places.get(id) ?? [-1, -1];
      return rowsOf(work, field)[row]?.[col] ?? undefined;
    },
    set(work, changes) {
      const rows = structuredClone(rowsOf(work, field));
      for (const [id, value] of changes) {
        const [row, col] = places.get(id) ?? [-1, -1];
        rows[row]?.splice(col, 1, value ?? null);
      }
      return withGivens(work, { [field.name]: rows });
    },
  };
}

/** A `find`. Its `printed` entries are stated by the clues, and stay as they are. */
export function noteTable(name: string, printed: Set<string>): Table {
  const entry = (id: string) => (id ? `${name}[${id}]` : name);
  return {
    get: (work, id) => own(work.notes, entry(id)),
    set(work, changes) {
      const named = changes.map(([id, value]): Change => [entry(id), value]);
      return {
        ...work,
        notes: withChanges(
          work.notes,
          named.filter(([it]) => !printed.has(it)),
        ),
      };
    },
  };
}

/** One whole value. */
export interface Slot<T = Value | undefined> {
  get(work: Work): T;
  set(work: Work, value: T): Work;
}

export function givenSlot(view: View, field: Field): Slot {
  const values = field.entries.map((it) => it.value);
  const usual = field.index === "single" ? values[0] : view.untouched.includes(field.name) ? values : [];
  return {
    get: (work) => (Object.hasOwn(work.givens, field.name) ? work.givens[field.name] : usual) ?? undefined,
    set: (work, value) => withGivens(work, { [field.name]: value ?? null }),
  };
}

export function slotIn(table: Table, id: string): Slot {
  return { get: (work) => table.get(work, id), set: (work, value) => table.set(work, [[id, value]]) };
}

export function listSlot(slot: Slot): Slot<Value[]> {
  return {
    get: (work) => [slot.get(work)].filter((it) => Array.isArray(it)).flat(),
    set: (work, items) => slot.set(work, items),
  };
}

/** A list of places, as a table that is `true` at each. */
export function memberTable(list: Slot<Value[]>, item: (id: string) => Value | undefined): Table {
  return {
    get: (work, id) => list.get(work).some((it) => isSame(it, item(id))) || undefined,
    set(work, changes) {
      const kept = list.get(work).filter((it) => changes.every(([id]) => !isSame(it, item(id))));
      return list.set(work, [...kept, ...changes.filter((it) => it[1]).map(([id]) => item(id) ?? null)]);
    },
  };
}
