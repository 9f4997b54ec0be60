import { type Document, FeatherparseError, load } from 'featherparse';

const document: Document = (await load('en')).parse('The cat sat on the mat.');
// @ts-expect-error This is an error only if the types were found.
const refusal: unknown = await load(7).catch((error: unknown) => error);
if (!(refusal instanceof FeatherparseError)) throw new Error('expected a FeatherparseError');
console.log(document.toConllu());
