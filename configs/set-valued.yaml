# Chen, Zhang, Tong and Yue, "Quick positive region reduction in set-valued information systems".
name: set-valued
datasets: [flag, lung-cancer, promoters, dermatology, scadi, qsar-biodeg]
algorithms: [PRRA, IRA, SRA, QPRRA]
preprocess: {union: 0.1}
protocol: {kind: growing, splits: 10}
seeds: [0]
repeats: 10
