// Decides which columns of a table fill an array, or each member of its structs.

import { counted } from "../wording";
import type { Column } from "./element";
import type { Destination } from "./messages";
import type { Table, TableColumn } from "./table";

export interface ColumnMapping {
  /** The column of each member, if it has one. Without this list, all numbers are read in order. */
  sources?: (TableColumn | undefined)[];
  readings: string[];
  reading: string;
  warning?: string;
}

export const decimalCommas = "one column, with decimal commas";
const everyColumn = "every column, row by row";
const byHeading = "by heading";
const byHeadingThenOrder = "by heading, the rest in order";
const inOrder = "in column order";

const maxMenuColumns = 50;
const maxListedNames = 8;

/** `requested` is the reading that the user has selected, if any. */
export function mapColumns(table: Table, to: Destination, requested?: string): ColumnMapping {
  const members = to.element.columns;
  if (members.length === 1) return mapToScalars(table, to, requested);
  const matches = matchHeadings(table, members.map(getMemberName));
  if (matches.some(Boolean)) return mapByHeading(table, members, matches, requested);
  checkColumnCount(table, members);
  const warning = table.hasHeadings
    ? `No heading matches a member, so the columns ${listColumns(getNumericColumns(table))} fill ${listMembers(members)} in order.`
    : undefined;
  return { readings: [], reading: "", warning };
}

export function listColumns(columns: TableColumn[]): string {
  return listNames(columns.map(({ name }) => `"${name}"`));
}

const getNumericColumns = ({ columns }: Table) => columns.filter(({ isNumeric }) => isNumeric);
const getMemberName = ({ name }: Column) => name.replace(/^\./, "");
const listMembers = (members: Column[]) => listNames(members.map(getMemberName));

function listNames(names: string[]): string {
  return names.slice(0, maxListedNames).join(", ") + (names.length > maxListedNames ? ", …" : "");
}

/** Drops case, punctuation and a unit: "Pos X (m)" becomes "posx". */
function normalizeName(name: string): string {
  return name
    .replace(/\(.*\)$|\[\D*\]$/, "")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

/** Returns the column for each name. Each rule applies only to what stricter ones left unmatched. */
function matchHeadings({ columns, hasHeadings }: Table, names: string[]) {
  const matches: (TableColumn | undefined)[] = names.map(() => undefined);
  const nameComponent = (name: string) =>
    name.replace(/(?<=\w)\[([0-3])\]$/, (_, index) => "xyzw".charAt(index));
  const rules = [String, normalizeName, (name: string) => normalizeName(nameComponent(name))];
  for (const getKey of hasHeadings ? rules : []) {
    const unmatched = columns.filter((column) => !matches.includes(column));
    const columnsByKey = Map.groupBy(unmatched, ({ name }) => getKey(name));
    for (const [n, name] of names.entries()) {
      const candidates = matches[n] ? [] : (columnsByKey.get(getKey(name)) ?? []);
      if (candidates.length > 1) {
        throw new Error(`the headings ${listColumns(candidates)} all match ${name}: rename one`);
      }
      matches[n] ??= candidates.pop();
    }
  }
  return matches;
}

function mapByHeading(
  table: Table,
  members: Column[],
  matches: (TableColumn | undefined)[],
  requested?: string,
): ColumnMapping {
  const numeric = getNumericColumns(table);
  const findUnused = (sources: typeof matches) => numeric.filter((one) => !sources.includes(one));
  const remaining = findUnused(matches);
  const options = new Map([[byHeading, matches]]);
  if (matches.includes(undefined) && remaining.length > 0) {
    options.set(
      byHeadingThenOrder,
      matches.map((match) => match ?? remaining.shift()),
    );
  }
  if (numeric.length === members.length && numeric.some((one, n) => one !== matches[n])) {
    options.set(inOrder, numeric);
  }
  const reading = requested && options.has(requested) ? requested : byHeading;
  const sources = options.get(reading) ?? matches;
  const [unfilled, unused] = [members.filter((_, n) => !sources[n]), findUnused(sources)];
  const problems = [
    unfilled.length > 0 ? `No heading matches ${listMembers(unfilled)}: filled with zeros.` : [],
    unused.length > 0 ? `No member matches ${listColumns(unused)}: not read.` : [],
  ];
  const readings = options.size > 1 ? [...options.keys()] : [];
  return { sources, readings, reading, warning: problems.flat().join(" ") || undefined };
}

/** Rejects a table whose rows would be split across elements. */
function checkColumnCount(table: Table, members: Column[]): void {
  const count = getNumericColumns(table).length;
  const isList = !table.isRectangular || (!table.hasHeadings && members.length % count === 0);
  if (count % members.length === 0 || isList) return;
  throw new Error(
    `its ${counted(count, "column")} of numbers cannot fill the ${members.length} members of an element: add headings that match ${listMembers(members)}`,
  );
}

function mapToScalars(table: Table, to: Destination, requested?: string): ColumnMapping {
  const numeric = getNumericColumns(table);
  const [match] = to.texture ? [] : matchHeadings(table, [/\w*$/.exec(to.name)?.[0] ?? ""]);
  const isListed = !to.texture && numeric.length > 1 && numeric.length <= maxMenuColumns;
  const selectable = table.columns.filter((one) => one === match || (isListed && one.isNumeric));
  const options = new Map(selectable.map((column) => [`only ${column.name}`, column]));
  const readings = [everyColumn, ...options.keys(), ...(table.ambiguous ? [decimalCommas] : [])];
  const selected = readings.find((name) => name === requested);
  const reading = selected ?? (match ? `only ${match.name}` : everyColumn);
  const source = options.get(reading);
  const isGuess = !selected && !match && isListed && table.hasHeadings;
  return {
    sources: source && [source],
    readings: numeric.length > 1 || table.ambiguous ? readings : [],
    reading,
    warning: isGuess
      ? `No heading matches ${to.name}, so the columns ${listColumns(numeric)} are read row by row.`
      : undefined,
  };
}
