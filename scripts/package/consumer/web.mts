import { type Document, load } from 'featherparse/web';

const parser = await load(import.meta.resolve('featherparse/models/en.safetensors'), { precompute: 'none' });
const document: Document = await parser.parseAsync('The cat sat on the mat.');
console.log(document.toConllu());
