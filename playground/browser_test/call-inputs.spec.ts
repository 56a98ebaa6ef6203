// What the Call tab makes of files and of results. These tests need no page.

import { expect, test } from "@playwright/test";
import { encode } from "fast-png";
import { compare } from "../web/call/agreement";
import { readContents } from "../web/call/contents";
import { flatten } from "../web/call/element";
import type { Type } from "../web/call/signatures";

const double: Type = { kind: "number", scalar: "float64", size: 8 };
const int: Type = { kind: "number", scalar: "int32", size: 4 };

/** Node lacks FileReader. The tests that have a page use the browser's own. */
class NodeFileReader {
  result = "";
  onload?: () => void;

  async readAsText(blob: Blob) {
    const bytes = new Uint8Array(await blob.arrayBuffer());
    this.result = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
    this.onload?.();
  }
}
Object.assign(globalThis, { FileReader: NodeFileReader });

async function read(content: string | Buffer, type = double) {
  const file = new File([new Uint8Array(Buffer.from(content))], "data.csv");
  const { bytes } = await readContents(file, { name: "v", element: flatten(type).element });
  return [...new Float64Array(bytes.buffer)];
}

test("numbers are read as spreadsheets and scripts save them", async () => {
  const files: [string | Buffer, number[]][] = [
    ["1,2,3", [1, 2, 3]],
    ["1,2\n3,4\n", [1, 2, 3, 4]],
    ["1, 2, 3,\n4, 5\n", [1, 2, 3, 4, 5]],
    ["  1.5e3   -2 \r\r 3\t4  ", [1500, -2, 3, 4]],
    ["\ufeffa,b\r\n1.5,2\r\n,\r\n", [1.5, 2]],
    ["# made by a script\n1 2 \n3 4\n", [1, 2, 3, 4]],
    ['"name","price"\n"Smith, ""J""\nJr","$1,234.50"\nLee,(7)\n', [1234.5, -7]],
    ["sep=;\na;b\n1.234,5;2\n3;4,25\n", [1234.5, 2, 3, 4.25]],
    ["a;b\n1.5;2\n", [1.5, 2]],
    ['"1,5","2,25"\n', [1.5, 2.25]],
    ["Wert\n1,5\n2,25\n", [1.5, 2.25]],
    ["1,5 2,5\n", [1.5, 2.5]],
    ["when,v,w\n2024-01-02,50%,1\n2024-01-03,7.5%,2\n", [0.5, 0.075]],
    ["Region,Total,2024\nNorth,1,2\nSouth,3,4\n", [1, 2, 3, 4]],
    ["Region,2023,2024\nNorth,1,2\nSouth,3,4\n", [1, 2, 3, 4]],
    [",0,1\n0,5,6\n1,7,8\n", [5, 6, 7, 8]],
    ['a, "b, c"\n1, "2"\n', [1, 2]],
    ["Sales report\n\na,b\n1,2\n", [1, 2]],
    ["TRUE,false,\u22121,-inf", [1, 0, -1, -Infinity]],
    [Buffer.from("\ufeffa b\tc\r\n1,5\t2\r\n", "utf16le"), [1.5, 2]],
    [Buffer.from("größe\n1\n2", "latin1"), [1, 2]],
  ];
  for (const [content, numbers] of files) {
    expect.soft(await read(content).catch(String), String(content)).toEqual(numbers);
  }
});

test("a table with a gap or an error is refused, with its line", async () => {
  const files = [
    ["1,2,3\n4,,6\n", "line 2: a number is missing"],
    ["1,,3\n4,5,6\n", "line 1: a number is missing"],
    ["a,b\n1,2\n3,\n5,6\n", "line 3: a number is missing"],
    ["a,b\n1,2\n3,\n", "line 3: a number is missing"],
    ["1\n#DIV/0!\n3\n", 'line 2: "#DIV/0!" is not a number'],
    ["a\n1\n#N/A\n", 'line 3: "#N/A" is not a number'],
    ["n/a,2.5\n3,4\n", 'line 1: "n/a" is not a number'],
    [",2.5\n3,4\n", "line 1: a number is missing"],
    ['a,b\n"two\nlines",1\n"open,2\n', "line 4: quoted field unterminated"],
    ["a b\n1 2 3\n4 5 6\n", "line 1 has 2 headings, but the rows have 3 cells"],
    ["only,words\n", "it holds no numbers"],
  ];
  for (const [content = "", message] of files) {
    expect.soft(await read(content).catch(String), content).toBe(`Error: data.csv: ${message}.`);
  }
  await expect(read("1\n2.5", int)).rejects.toThrow("line 2: 2.5 is not a whole number");
});

test("columns go to the members that have their headings, and the rest is reported", async () => {
  const vector: Type = { kind: "array", size: 16, elem: double, length: 2, stride: 8 };
  const fields = [
    { name: "pos", type: vector },
    { name: "m", type: double, offset: 16 },
  ];
  const { element } = flatten({ kind: "record", size: 24, fields });
  const cases = [
    ["M,Pos Y (m),pos_x\n1,2,3", "3,2,1"],
    ["# m pos[1] pos[0]\n1 2 3", "3,2,1"],
    ["m,pos1,pos0\nkg,m,m\n1,2,3", "3,2,1"],
    ["1,2,3\n4,5,6", "1,2,3,4,5,6"],
    ["M,m,pos0,pos1\n9,1,2,3", '2,3,1 No member matches "M": not read.'],
    ["m\n1", "0,0,1 No heading matches pos[0], pos[1]: filled with zeros."],
    [
      "a,b,c\n1,2,3",
      '1,2,3 No heading matches a member, so the columns "a", "b", "c" fill pos[0], pos[1], m in order.',
    ],
    ["m,m,pos0\n1,2,3", 'data.csv: the headings "m", "m" all match m: rename one.'],
    ["m,pos0,pos1\nheavy,1,2", 'data.csv: line 2: "heavy" is not a number.'],
    [
      "1,2,3,4\n".repeat(3),
      "data.csv: its 4 columns of numbers cannot fill the 3 members of an element: add headings that match pos[0], pos[1], m.",
    ],
  ];
  for (const [content = "", expected] of cases) {
    const actual = await readContents(new File([content], "data.csv"), { name: "v", element }).then(
      ({ bytes, warning = "" }) => `${new Float64Array(bytes.buffer)} ${warning}`.trim(),
      (error: Error) => error.message,
    );
    expect.soft(actual, content).toBe(expected);
  }
});

test("a 16-bit PNG keeps its samples, and members named after channels get theirs", async () => {
  const word: Type = { kind: "number", scalar: "uint16", size: 2 };
  const fields = [..."bgra"].map((name, n) => ({ name, type: word, offset: 2 * n }));
  const { element } = flatten({ kind: "record", size: 8, fields });
  const data = Uint16Array.of(51234, 300, 1, 0);
  const file = new File(
    [new Uint8Array(encode({ width: 1, height: 1, depth: 16, data }))],
    "a.png",
  );
  const { bytes } = await readContents(file, { name: "v", element });
  expect([...new Uint16Array(bytes.buffer)]).toEqual([1, 300, 51234, 0]);
});

test("rounding is told apart from a real difference", () => {
  const results = (...values: number[]) => {
    const bytes = new Uint8Array(Float64Array.from(values).buffer);
    const output = { name: "v", element: flatten(double).element, bytes, role: "result" as const };
    return { lanes: 1, printed: "", outputs: [output] };
  };
  expect(compare(results(0, NaN), results(-0, NaN)).verdict).toBe("same");
  expect(compare(results(0.3), results(0.1 + 0.2)).verdict).toBe("rounding");
  expect(compare(results(0.3, 1), results(0.1 + 0.2, Infinity))).toEqual({
    verdict: "differs",
    details: ["v[1] is Infinity, and 1 at 1 lane. It differs in 2 of 2 values."],
  });
});
