"""The class behind each `system` that a span recipe may name."""

from unbarb_training.published.bert_are import BertAre
from unbarb_training.published.bert_seq import BertSeq, SpanBertSeq
from unbarb_training.published.bilstm_are import BiLstmAre
from unbarb_training.published.interface import SpanSystem
from unbarb_training.published.linear_lime import LogisticLime, SvmLime
from unbarb_training.published.random_marks import RandomMarks
from unbarb_training.published.word_match import HateMatch, TrainMatch
from unbarb_training.published.word_taggers import BiLstmSeq, CnnSeq
from unbarb_training.recipe import SpanSystemName

SYSTEMS: dict[SpanSystemName, type[SpanSystem]] = {
    "random": RandomMarks,
    "hate_match": HateMatch,
    "train_match": TrainMatch,
    "bilstm_seq": BiLstmSeq,
    "cnn_seq": CnnSeq,
    "bert_seq": BertSeq,
    "span_bert_seq": SpanBertSeq,
    "bilstm_are": BiLstmAre,
    "bert_are": BertAre,
    "lr_lime": LogisticLime,
    "lsvm_lime": SvmLime,
}
