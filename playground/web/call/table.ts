// Reads a table from text as spreadsheets and scripts save it: CSV, TSV, or separated by spaces.

import Papa from "papaparse";
import { normalizeNumbers } from "./number-formats";
import { readNumber } from "./numbers";

export interface TableColumn {
  index: number;
  /** The heading, or "column N". */
  name: string;
  /** False for names, dates and row labels, which are read only if a member has their heading. */
  isNumeric: boolean;
}

export interface TableRow {
  line: number;
  /** In the form that `parse` takes. */
  cells: string[];
  /** The number of cells in the file, including the empty ones at the end of the line. */
  width: number;
}

export interface Table {
  columns: TableColumn[];
  rows: TableRow[];
  hasHeadings: boolean;
  /** False for a list of numbers that wraps at varying lengths. */
  isRectangular: boolean;
  /** Every comma could also be a decimal comma, in a table of one column. */
  ambiguous: boolean;
}

const maxCells = 2_500_000;

/** A spreadsheet's error values, such as #N/A, are not comments. */
const commentLine = /^[ \t]*(?:#(?!N\/A|[A-Z/0]+[!?])|\/\/|```)(.*)/gm;
const delimiterDeclaration = /^"?sep=(.)"?$/im;
const spacedNumbers = /(^|\t)[+-]?[\d.,]+(e[+-]?\d+)? +[+-]?[\d.]/i;

const isNumber = (cell = "") => readNumber(cell) !== undefined;

/** `oneColumn` resolves an ambiguous table in favour of decimal commas. */
export function readTable(source: string, oneColumn = false): Table {
  const declared = delimiterDeclaration.exec(source)?.[1];
  const commented = source.replace(/\r\n?/g, "\n").replace(delimiterDeclaration, "");
  const text = commented.replace(commentLine, "");
  const sample = text.slice(0, 1 << 16).replace(/"[^"]*"/g, '""');
  let delimiter = declared ?? detectDelimiter(sample);
  let rows = parseRows(text, delimiter);
  const ambiguous = delimiter === "," && !declared && couldBeOneColumn(sample);
  if (ambiguous && (oneColumn || rows.some(({ cells }) => cells.length === 1))) {
    delimiter = ";";
    rows = parseRows(text, delimiter);
  }
  normalizeNumbers(rows, delimiter);
  return {
    ...splitHeadings([...parseCommentedHeadings(commented, rows, delimiter), ...rows], delimiter),
    ambiguous: ambiguous && (oneColumn || delimiter === ","),
  };
}

/** Papa Parse's own detection takes decimal commas for delimiters. */
function detectDelimiter(sample: string): string {
  const lines = sample.split("\n").flatMap((line) => line.trim() || []);
  const isInMostLines = (pattern: RegExp) =>
    2 * lines.filter((line) => pattern.test(line)).length >= lines.length;
  if (isInMostLines(/;/)) return ";";
  if (isInMostLines(/\|/)) return "|";
  if (isInMostLines(/[^,\s] *\t/)) {
    return lines.some((line) => spacedNumbers.test(line)) ? " " : "\t";
  }
  // In "1,5 2,25" the commas are decimal commas.
  return sample.includes(",") && !isInMostLines(/^-?\d+,\d+( +-?\d+,\d+)+$/) ? "," : " ";
}

function couldBeOneColumn(sample: string): boolean {
  const [first = "", ...rest] = sample.trim().split(/\n+/).slice(0, 1000);
  const isDecimal = (line: string) => /^-?\d+(,\d+(e[+-]?\d+)?)?$/i.test(line);
  return rest.length > 0 && rest.every(isDecimal) && (isDecimal(first) || !first.includes(","));
}

/** Omits blank lines, and the empty cells at the end of a line. */
function parseRows(text: string, delimiter: string): TableRow[] {
  // Papa Parse takes one delimiter between two cells, and no space before an opening quote.
  const compact =
    delimiter === " "
      ? text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "")
      : text.replaceAll(`${delimiter} "`, `${delimiter}"`);
  const rows: TableRow[] = [];
  let [line, cellCount] = [1, 0];
  const addRow = ({ data, errors: [error] }: Papa.ParseStepResult<string[]>) => {
    if (error) throw new Error(`line ${line}: ${error.message.toLowerCase()}`);
    cellCount += data.length;
    if (cellCount > maxCells) {
      throw new Error("it exceeds the limit of 2,500,000 cells: use raw bytes");
    }
    const cells = data.map((cell) => cell.trim());
    while (cells.at(-1) === "") cells.pop();
    if (cells.length > 0) rows.push({ line, cells, width: data.length });
    line += data.join("").split("\n").length;
  };
  Papa.parse(compact, { delimiter, newline: "\n", step: addRow });
  return rows;
}

/** NumPy and gnuplot write the headings as a comment on the line before the first row. */
function parseCommentedHeadings(text: string, [first]: TableRow[], delimiter: string): TableRow[] {
  if (!first?.cells.some(isNumber)) return [];
  const previousLine = text.split("\n", first.line - 1).at(-1) ?? "";
  const comment = previousLine.replace(commentLine, "$1");
  if (comment.includes('"')) return [];
  return parseRows(comment, delimiter).filter(
    ({ cells }) => cells.length === first.cells.length && !cells.some(isNumber),
  );
}

/** Separates titles and headings from the data. */
function splitHeadings(allRows: TableRow[], delimiter: string): Omit<Table, "ambiguous"> {
  const start = findFirstDataRow(allRows);
  const rows = allRows.slice(start);
  const numeric = findNumericColumns(rows);
  const headings = readHeadings(allRows.slice(0, start), numeric.length);
  const hasEqualWidths = rows.every(({ width }) => width === rows[0]?.width);
  // A list may wrap at any length, but a short row of a table lacks a value.
  if (headings || (hasEqualWidths && delimiter !== " ")) {
    for (const { cells } of rows) while (cells.length < numeric.length) cells.push("");
  }
  const columns = Array.from(
    { length: Math.max(numeric.length, headings?.length ?? 0) },
    (_, n) => ({
      index: n,
      name: headings?.[n]?.slice(0, 60) || `column ${n + 1}`,
      // pandas and R write row labels under an empty first heading.
      isNumeric: numeric[n] === true && !(n === 0 && headings?.[0] === ""),
    }),
  );
  const isRectangular = rows.every(({ cells }) => cells.length === numeric.length);
  return { columns, rows, hasHeadings: headings !== undefined, isRectangular };
}

function findNumericColumns(rows: TableRow[]): boolean[] {
  const numeric: boolean[] = [];
  for (const { cells } of rows) {
    for (const [n, cell] of cells.entries()) numeric[n] ||= isNumber(cell);
  }
  return numeric;
}

function findFirstDataRow(rows: TableRow[]): number {
  const start = rows.findIndex(({ cells }) => cells.some(isNumber));
  if (start < 0) throw new Error("it holds no numbers");
  const [first = [], second] = rows.slice(start, start + 2).map(({ cells }) => cells);
  const hasYears = (cells: string[]) =>
    cells.filter(isNumber).every((cell) => /^(19|20)\d\d$/.test(cell));
  if (!second || first.every(isNumber)) return start;
  // Headings can be numbers too: years, or the column indices that pandas writes.
  const hasIndices = first.every((cell, n) => cell === (n > 0 ? String(n - 1) : ""));
  return hasIndices || (hasYears(first) && !hasYears(second)) ? start + 1 : start;
}

/** `rows` precede the data. Titles above the headings are shorter, and units below them are not. */
function readHeadings(rows: TableRow[], columnCount: number): string[] | undefined {
  const last = rows.at(-1);
  if (!last || (last.cells.length === 1 && columnCount > 1)) return undefined;
  const isComplete = ({ cells }: TableRow) => cells.length >= columnCount && !cells.includes("", 1);
  const { line, cells, width } = (columnCount > 1 && rows.slice(-2).find(isComplete)) || last;
  if (width < columnCount) {
    throw new Error(`line ${line} has ${width} headings, but the rows have ${columnCount} cells`);
  }
  return cells;
}
