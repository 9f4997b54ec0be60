"""The whole tool, on a tiny random encoder and an invented, model-labelled treebank."""

import itertools
import random

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

from teacher import labelling, training
from teacher.labelling import label
from teacher.model import Model
from teacher.network import best_tree
from teacher.quantising import quantise
from teacher.training import Recipe, train
from teacher.treebank import DataError, read_sentences, read_trees

NOUNS, VERBS = ["cat", "dog", "owl"], ["sees", "likes"]


def invented(count, labelled=True):
    pick = random.Random(count).choice
    text = ""
    for _ in range(count):
        words = [(pick(NOUNS), "NOUN", 2, "nsubj"), (pick(VERBS), "VERB", 0, "root")]
        words += pick([[(pick(NOUNS), "NOUN", 2, "obj")], [("the", "DET", 4, "det"), (pick(NOUNS), "NOUN", 2, "obj")]])
        text += "# kept = yes\n"
        for i, (form, upos, head, relation) in enumerate(words, 1):
            columns = f"{upos}\t_\t_\t{head}\t{relation}" if labelled else "_\t_\t_\t_\t_"
            text += f"{i}\t{form}\t_\t{columns}\t_\tA=B\n"
        text += "\n"
    return text


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    torch.set_num_threads(1)
    names = ["<s>", "<pad>", "</s>", "<unk>", "the", *NOUNS, *VERBS]
    core = Tokenizer(models.WordLevel({name: i for i, name in enumerate(names)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.Whitespace()
    special = dict(zip(["cls_token", "pad_token", "sep_token", "unk_token"], names, strict=False))
    PreTrainedTokenizerFast(tokenizer_object=core, **special).save_pretrained(folder / "encoder")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2}
    config = RobertaConfig(vocab_size=len(names), max_position_embeddings=514, **sizes)
    torch.manual_seed(1)
    RobertaModel(config).save_pretrained(folder / "encoder")
    (folder / "gold.conllu").write_text(invented(200))
    train([folder / "gold.conllu"], folder / "model", recipe(folder))
    return folder


def recipe(home, **changes):
    return Recipe(
        **{"encoder": str(home / "encoder"), "layers": 2, "frozen": 1, "epochs": 6, "step_pieces": 48} | changes
    )


def all_of(model):
    return model.network.inventory.manner()


def fail_after(monkeypatch, module, name, calls):
    real, counter = getattr(module, name), itertools.count()

    def failing(*arguments):
        if next(counter) == calls:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(module, name, failing)


def test_it_learns_in_floats_and_in_int8(home):
    model, trees = Model.load(home / "model"), read_trees(home / "gold.conllu")
    assert set(model.scores(trees, all_of(model)).values()) == {100}
    quantise(model, trees)
    assert model.scores(trees, all_of(model))["LAS"] == 100
    assert not any(type(module) is torch.nn.Linear for module in model.network.encoder.encoder.modules())


def test_it_labels_the_same_words_by_the_conventions_of_each_file(home, tmp_path):
    files = {tmp_path / "a.conllu": invented(150), tmp_path / "b.conllu": invented(150).replace("\tobj", "\tobl")}
    for file, text in files.items():
        file.write_text(text)
    model = train(list(files), tmp_path / "model", recipe(home))
    for first, second in itertools.permutations(files):
        assert model.scores(read_trees(first), model.network.inventory.manner([first.name, second.name]))["LAS"] == 100


def test_stopped_training_goes_on_to_the_same_weights(home, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    fail_after(monkeypatch, training, "_learn", 3)
    with pytest.raises(KeyboardInterrupt):
        train([home / "gold.conllu"], tmp_path, recipe(home))
    monkeypatch.undo()
    with pytest.raises(DataError, match="other data or options"):
        train([home / "gold.conllu"], tmp_path, recipe(home, seed=2))
    resumed = train([home / "gold.conllu"], tmp_path, recipe(home)).network.state_dict()
    torch.testing.assert_close(resumed, Model.load(home / "model").network.state_dict(), rtol=0, atol=0)


def test_stopped_labelling_goes_on_and_keeps_other_columns(home, tmp_path, monkeypatch):
    model, text, output = Model.load(home / "model"), tmp_path / "in.conllu", tmp_path / "out.conllu"
    text.write_bytes(invented(9, labelled=False).replace("\n", "\r\n").encode("utf-8-sig"))
    monkeypatch.setattr(labelling, "STRETCH_SENTENCES", 2)
    fail_after(monkeypatch, labelling, "_labelled", 2)
    with pytest.raises(KeyboardInterrupt):
        label(model, text, output, all_of(model))
    assert not output.exists()
    with (tmp_path / "out.conllu.partial").open("a") as partial:
        partial.write("# kept = yes\n1\tca")
    with pytest.raises(DataError, match="another input"):
        label(model, home / "gold.conllu", output, all_of(model))
    label(model, text, output, all_of(model))
    assert output.read_text() == invented(9)


def test_a_long_sentence_is_labelled_and_a_longer_one_left_out(home, tmp_path, caplog):
    def row(count):
        return "".join(f"{i}\tcat-dog" + "\t_" * 8 + "\n" for i in range(1, count + 1)) + "\n"

    (tmp_path / "in.conllu").write_text(row(510) + row(511))
    model = Model.load(home / "model")
    label(model, tmp_path / "in.conllu", tmp_path / "out.conllu", all_of(model))
    assert list(map(len, read_trees(tmp_path / "out.conllu"))) == [510]
    assert "sentence 2 is left out" in caplog.text


def test_a_tree_has_one_root_and_no_cycle():
    torch.manual_seed(1)
    for length in range(1, 12):
        scores = torch.randn(length + 1, length + 1)
        scores[:, 0] += 5
        heads = [0, *best_tree(scores)]
        assert heads[1:].count(0) == 1
        for _ in range(length):
            heads = [heads[head] for head in heads]
        assert not any(heads)


def test_bad_data_is_named(home, tmp_path):
    file = tmp_path / "bad.conllu"
    file.write_text(invented(1) + "1\tcat\t_\n\n")
    with pytest.raises(DataError, match=r"bad\.conllu: sentence 2: .*ten columns"):
        list(read_sentences(file))
    file.write_text(invented(1, labelled=False))
    with pytest.raises(DataError, match="sentence 1: a HEAD"):
        read_trees(file)
    model = Model.load(home / "model")
    with pytest.raises(DataError, match="the input too"):
        label(model, file, file, all_of(model))
    with pytest.raises(DataError, match=r"did not learn from other\.conllu, but from gold\.conllu"):
        model.network.inventory.manner(["other.conllu"])
