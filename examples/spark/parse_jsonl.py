"""Parses a JSON Lines corpus on Apache Spark. See docs/throughput.md for the archive.

usage: spark-submit --archives featherparse.tar.gz#featherparse parse_jsonl.py INPUT OUTPUT [--partitions N] [OPTION...]

Other options, such as --model pt or --skip-bad-records, go to `featherparse parse`.
"""

import argparse
import shlex

from pyspark import SparkContext, SparkFiles

arguments = argparse.ArgumentParser(allow_abbrev=False)
arguments.add_argument("input")
arguments.add_argument("output")
arguments.add_argument("--partitions", type=int, help="at least this many; each is one process")
job, options = arguments.parse_known_args()

with SparkContext(appName="featherparse") as spark:
    # A cluster unpacks the archive into each executor's working folder. A local master has no executors of its own.
    is_local = spark.master == "local" or spark.master.startswith("local[")
    root = SparkFiles.get("featherparse") if is_local else "featherparse"
    command = [f"{root}/node", f"{root}/node_modules/featherparse/dist/cli/main.js"]
    command += ["parse", "--from", "jsonl", "--to", "jsonl", *options]

    # One process for each partition loads the model once and streams all its records.
    # Without checkCode, a process that fails would leave its partition cut short, and the job would succeed.
    records = spark.textFile(job.input, minPartitions=job.partitions)
    records.pipe(shlex.join(command), checkCode=True).saveAsTextFile(job.output)
