# For `rsreduce regress`. It needs no network, and each run takes milliseconds or more, so that
# its least time is steady.
name: regression
datasets:
  - sklearn-breast-cancer
  - {name: sklearn-digits, relation: tolerance}
algorithms: [PRRA, QPRRA, IRA, SRA, F2HARNRS, FHARA, FARABC, ONEPASS, AQR, LAQR, LMCR]
preprocess: {bins: 4, union: 0.1}
delta: 0.15
repeats: 5
