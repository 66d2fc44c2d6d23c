// connection.md, "The join code".

import { randomInt } from 'node:crypto';

const DAMM = [
  '0317598642', '7092154863', '4206871359', '1750983426', '6123045978',
  '3674209581', '5869720134', '8945362017', '9438617205', '2581436790',
];

/** @param {string} eight */
const withCheckDigit = (eight) => eight + [...eight].reduce((state, digit) => DAMM[Number(state)][Number(digit)], '3');

export const newCode = () => withCheckDigit(String(randomInt(10 ** 8)).padStart(8, '0'));

export const showCode = (/** @type {string} */ code) => code.replace(/(...)(...)/, '$1-$2-');

/** CODE-1: the nine digits, or null. @param {string} typed */
export function readCode(typed) {
  const code = typed.replace(/[- ]/g, '');
  return /^[0-9]{9}$/.test(code) && code === withCheckDigit(code.slice(0, 8)) ? code : null;
}
