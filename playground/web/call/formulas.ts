// Evaluates formulas of a function's arguments, such as "(n + 2) * 2", and solves them for one.

import jsep from "jsep";
import { readNumber } from "./numbers";

/** The text of each numeric argument, by its path. */
export type Numbers = Map<string, string>;

type Operation = (...operands: number[]) => number;

const operations = new Map<string, Operation>([
  ["+", (x = 0, y = 0) => x + y],
  ["-", (x = 0, y = 0) => x - y],
  ["*", (x = 0, y = 0) => x * y],
  ["/", (x = 0, y = 0) => Math.trunc(x / y)],
  ["%", (x = 0, y = 0) => x % y],
  ["min", Math.min],
  ["max", Math.max],
]);

const syntax = "a size takes numbers, arguments, + - * / %, min, max and parentheses";

/** Division truncates, as in ISPC. Throws if the formula is invalid. */
export function evaluate(formula: string, numbers: Numbers): number {
  const evaluateNode = (expression: jsep.Expression): number => {
    const node = expression as jsep.CoreExpression;
    const path = getPath(node);
    if (path !== undefined) {
      const value = readNumber(numbers.get(path) ?? "");
      if (value === undefined) throw new Error(`"${path}" is not an argument with a number`);
      return Number(value);
    }
    if (node.type === "Literal" && typeof node.value === "number") return node.value;
    const [name, operands] = getOperation(node);
    const operation = operations.get(name);
    if (!operation) throw new Error(`"${formula}" is not a formula: ${syntax}`);
    return operation(...operands.map(evaluateNode));
  };
  const literal = readNumber(formula.trim()); // jsep has no hexadecimal numbers
  return literal === undefined ? evaluateNode(parseFormula(formula)) : Number(literal);
}

/** Returns the paths of the arguments in a formula, or none if it is invalid. */
export function findVariables(formula: string): string[] {
  const visit = (node: jsep.Expression): string[] => {
    const path = getPath(node);
    return path === undefined ? getOperation(node)[1].flatMap(visit) : [path];
  };
  try {
    return [...new Set(visit(parseFormula(formula)))];
  } catch {
    return [];
  }
}

/** Returns the least value of `variable` at which `measure`, which must not decrease, reaches `target`. */
export function solve(
  measure: (numbers: Numbers) => number,
  numbers: Numbers,
  variable: string,
  target: number,
): Numbers {
  const assign = (value: number) => new Map(numbers).set(variable, String(value));
  let [low, high] = [0, 2 ** 31 - 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (measure(assign(middle)) < target) low = middle + 1;
    else high = middle;
  }
  return assign(low);
}

function parseFormula(formula: string): jsep.Expression {
  try {
    return jsep(formula.replaceAll("×", "*"));
  } catch (error) {
    throw new Error(`"${formula}" is not a formula: ${(error as Error).message}`);
  }
}

function getPath(expression: jsep.Expression): string | undefined {
  const node = expression as jsep.CoreExpression;
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression" || node.computed) return undefined;
  return `${getPath(node.object)}.${getPath(node.property)}`;
}

function getOperation(expression: jsep.Expression): [name: string, operands: jsep.Expression[]] {
  const node = expression as jsep.CoreExpression;
  if (node.type === "BinaryExpression") return [node.operator, [node.left, node.right]];
  if (node.type === "CallExpression") return [getPath(node.callee) ?? "", node.arguments];
  if (node.type === "UnaryExpression") {
    return [node.operator, [{ type: "Literal", value: 0 }, node.argument]];
  }
  return ["", []];
}
