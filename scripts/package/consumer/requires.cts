import featherparse = require('featherparse');

featherparse.load('en').then((parser: featherparse.Parser) => {
  console.log(parser.parse('The cat sat on the mat.').toConllu());
});
