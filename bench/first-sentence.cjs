// Prints the seconds from requiring the package to the tree of a first sentence.
const started = performance.now();
require('..')
  .load(process.argv[2])
  .then((parser) => {
    parser.parse('The cat sat on the mat.').toJSON();
    console.log((performance.now() - started) / 1000, process.memoryUsage.rss() / 2 ** 20);
  });
