# How far is each reducer's answer from a shortest reduct? The data of the set-valued paper and of
# the neighbourhood paper, each under its own relation.
name: shortest
datasets:
  - {name: flag, relation: tolerance}
  - {name: lung-cancer, relation: tolerance}
  - {name: promoters, relation: tolerance}
  - {name: dermatology, relation: tolerance}
  - {name: scadi, relation: tolerance}
  - {name: qsar-biodeg, relation: tolerance}
  - {name: zoo, relation: neighbourhood}
  - {name: iris, relation: neighbourhood}
  - {name: wine, relation: neighbourhood}
  - {name: sonar, relation: neighbourhood}
  - {name: ionosphere, relation: neighbourhood}
  - {name: libras, relation: neighbourhood}
  - {name: wdbc, relation: neighbourhood}
  - {name: credit-approval, relation: neighbourhood}
  - {name: german, relation: neighbourhood}
  - {name: cmc, relation: neighbourhood}
  - {name: segmentation, relation: neighbourhood}
  - {name: abalone, relation: neighbourhood}
algorithms: [PRRA, IRA, SRA, QPRRA, F2HARNRS, FHARA, FARABC, ONEPASS, SHORTEST]
preprocess: {union: 0.1, normalize: minmax}
delta: 0.1
seeds: [0]
repeats: 1
