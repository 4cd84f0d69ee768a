# The UCI data sets. Columns count from 1, as they stand in the files.
#
#   zip, legacy   the data set's place under UCI's /static/public/ and /ml/machine-learning-databases/
#   files         joined in this order. `packed` is the .Z or RAR file that UCI serves instead.
#                 `confirmed: false` means that UCI's bytes may differ from the copy that was hashed.
#   target        the class column (default: the last), called `target_name` where no header names it
#   identifiers   columns to leave out
#   letters       the length of a sequence in the last column, which gives one attribute per letter
#   separator     `spaces` is any run of spaces and tabs (default: a comma)
#   skip, header  lines to pass over, and whether the next one names the columns
#   doi, licence  left out where none could be confirmed

abalone:
  title: Abalone
  credit: W.J. Nash, T.L. Sellers, S.R. Talbot, A.J. Cawthorn, W.B. Ford; donor Sam Waugh
  doi: 10.24432/C55C7W
  licence: CC BY 4.0
  zip: 1/abalone.zip
  legacy: "abalone"
  columns: 9
  classes: 28
  target_name: rings
  files:
    - name: abalone.data
      rows: 4177
      sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f

cmc:
  title: Contraceptive Method Choice
  credit: Tjen-Sien Lim (1987 Indonesian contraceptive prevalence survey)
  doi: 10.24432/C59W2D
  zip: 30/contraceptive+method+choice.zip
  legacy: "cmc"
  columns: 10
  classes: 3
  files:
    - name: cmc.data
      rows: 1473
      sha256: ad2a49da55df24b061a994ecc4d90c856aba35acd05138851aa251c4f06303c9

credit-approval:
  title: Credit Approval
  credit: donor J.R. Quinlan
  doi: 10.24432/C5FS30
  licence: CC BY 4.0
  zip: 27/credit+approval.zip
  legacy: "credit-screening"
  columns: 16
  classes: 2
  files:
    - name: crx.data
      rows: 690
      sha256: fff49bc186cbddb3ace7371d40d9fbbb3af4f126019c13ff3f562249b1454f4d

dermatology:
  title: Dermatology
  credit: Nilsel Ilter, H. Altay Guvenir
  doi: 10.24432/C5FK5P
  licence: CC BY 4.0
  zip: 33/dermatology.zip
  legacy: "dermatology"
  columns: 35
  classes: 6
  files:
    - name: dermatology.data
      rows: 366
      sha256: 455eba77f72cd087ce54a5a266c514c5f34e85000c8689ad09e796d68ad45742

ecoli:
  title: Ecoli
  credit: Kenta Nakai; donor Paul Horton
  doi: 10.24432/C5388M
  licence: CC BY 4.0
  zip: 39/ecoli.zip
  legacy: "ecoli"
  columns: 9
  classes: 8
  identifiers: [1]
  separator: spaces
  files:
    - name: ecoli.data
      rows: 336
      sha256: 008bd8fbb1d8b34040c3c8c4e987cac2a7ebf116e008b140cc6441be5261ba1d

flag:
  title: Flags
  credit: Collins Gem Guide to Flags (1986); donor Richard S. Forsyth
  doi: 10.24432/C52C7Z
  zip: 40/flags.zip
  legacy: "flags"
  columns: 30
  classes: 8
  target: 7
  target_name: religion
  identifiers: [1]
  files:
    - name: flag.data
      rows: 194
      sha256: ff7061c0838b2916906040057a2fb6505b5ed43c7f4a231a2c59d0e37bdac3fb

german:
  title: Statlog German Credit (numeric)
  credit: Hans Hofmann
  doi: 10.24432/C5NC77
  licence: CC BY 4.0
  zip: 144/statlog+german+credit+data.zip
  legacy: "statlog/german"
  columns: 25
  classes: 2
  separator: spaces
  files:
    - name: german.data-numeric
      rows: 1000
      sha256: 2752b044394958ab6dd193a0b56ca0f0b3a2d8bc7cb8c008e35a5e84bbec02f8

glass:
  title: Glass Identification
  credit: B. German; donor Vina Spiehler
  doi: 10.24432/C5WW2P
  licence: CC BY 4.0
  zip: 42/glass+identification.zip
  legacy: "glass"
  columns: 11
  classes: 6
  identifiers: [1]
  files:
    - name: glass.data
      rows: 214
      sha256: dd67373f4baf2807345df02cbfef2093d342e61ad0d82a4fb79af43ef8ce449d

ionosphere:
  title: Ionosphere
  credit: V. Sigillito, Space Physics Group, Johns Hopkins APL
  doi: 10.24432/C5W01B
  licence: CC BY 4.0
  zip: 52/ionosphere.zip
  legacy: "ionosphere"
  columns: 35
  classes: 2
  files:
    - name: ionosphere.data
      rows: 351
      sha256: 46d52186b84e20be52918adb93e8fb9926b34795ff7504c24350ae0616a04bbd

iris:
  title: Iris
  credit: R.A. Fisher; donor Michael Marshall
  doi: 10.24432/C56C76
  licence: CC BY 4.0
  zip: 53/iris.zip
  legacy: "iris"
  columns: 5
  classes: 3
  files:
    - name: iris.data
      rows: 150
      sha256: 6f608b71a7317216319b4d27b4d9bc84e6abd734eda7872b71a458569e2656c0

letter:
  title: Letter Recognition
  credit: David J. Slate
  doi: 10.24432/C5ZP40
  licence: CC BY 4.0
  zip: 59/letter+recognition.zip
  legacy: "letter-recognition"
  columns: 17
  classes: 26
  target: 1
  files:
    - name: letter-recognition.data
      rows: 20000
      sha256: 2b89f3602cf768d3c8355267d2f13f2417809e101fc2b5ceee10db19a60de6e2

libras:
  title: Libras Movement
  credit: D.B. Dias, S.M. Peres, H.H. Bíscaro (University of São Paulo)
  doi: 10.24432/C5GC82
  licence: CC BY 4.0
  zip: 181/libras+movement.zip
  legacy: "libras"
  columns: 91
  classes: 15
  files:
    - name: movement_libras.data
      rows: 360
      sha256: 97ebdaa6a9b28ab4a2cdd84b14f19a95a7456a46137c362b65a0669eca3c3c4d

lung-cancer:
  title: Lung Cancer
  credit: Z.Q. Hong, J.Y. Yang; donor Stefan Aeberhard
  doi: 10.24432/C57596
  licence: CC BY 4.0
  zip: 62/lung+cancer.zip
  legacy: "lung-cancer"
  columns: 57
  classes: 3
  target: 1
  files:
    - name: lung-cancer.data
      rows: 32
      sha256: 5fe074a5e4b44816e958b3f37503b1357a1543daa7eee77485040b0e3aef18f1

magic:
  title: MAGIC Gamma Telescope
  credit: R.K. Bock; donor P. Savicky
  doi: 10.24432/C52C8B
  licence: CC BY 4.0
  zip: 159/magic+gamma+telescope.zip
  legacy: "magic"
  columns: 11
  classes: 2
  files:
    - name: magic04.data
      rows: 19020
      sha256: e9314b7ebd4b4b59a3b3d65f7316663963777b16a46786877651dbbaa640b36a

mushroom:
  title: Mushroom
  credit: Audubon Society Field Guide to North American Mushrooms, 1981; donor Jeff Schlimmer
  doi: 10.24432/C5959T
  licence: CC BY 4.0
  zip: 73/mushroom.zip
  legacy: "mushroom"
  columns: 23
  classes: 2
  target: 1
  files:
    - name: agaricus-lepiota.data
      rows: 8124
      sha256: e65d082030501a3ebcbcd7c9f7c71aa9d28fdfff463bf4cf4716a3fe13ac360e

musk2:
  title: Musk (Version 2)
  credit: AI Group, Arris Pharmaceutical (D. Chapman, A. Jain); donor Tom Dietterich
  doi: 10.24432/C51608
  licence: CC BY 4.0
  zip: 75/musk+version+2.zip
  legacy: "musk"
  columns: 169
  classes: 2
  identifiers: [1, 2]
  files:
    - name: clean2.data
      packed: clean2.data.Z
      rows: 6598
      sha256: 8dee8e1946b6939ad96cc0d30560ae7e71c60886dd41d794a878f38a0c1a6a9f
      confirmed: false

optdigits:
  title: Optical Digits
  credit: E. Alpaydin, C. Kaynak
  doi: 10.24432/C50P49
  licence: CC BY 4.0
  zip: 80/optical+recognition+of+handwritten+digits.zip
  legacy: "optdigits"
  columns: 65
  classes: 10
  files:
    - name: optdigits.tra
      rows: 3823
      sha256: e1b683cc211604fe8fd8c4417e6a69f31380e0c61d4af22e93cc21e9257ffedd
    - name: optdigits.tes
      rows: 1797
      sha256: 6ebb3d2fee246a4e99363262ddf8a00a3c41bee6014c373ed9d9216ba7f651b8

parkinsons:
  title: Parkinsons
  credit: Max Little (University of Oxford)
  doi: 10.24432/C59C74
  licence: CC BY 4.0
  zip: 174/parkinsons.zip
  legacy: "parkinsons"
  columns: 24
  classes: 2
  target: 18
  identifiers: [1]
  header: true
  files:
    - name: parkinsons.data
      rows: 195
      sha256: a36116c2deac07895b79ce97a2f99a1b3720ac4892995ff5c3b9ccb397ed2bc5

pendigits:
  title: Pen-Based Digits
  credit: E. Alpaydin, F. Alimoglu
  doi: 10.24432/C5MG6K
  licence: CC BY 4.0
  zip: 81/pen+based+recognition+of+handwritten+digits.zip
  legacy: "pendigits"
  columns: 17
  classes: 10
  files:
    - name: pendigits.tra
      rows: 7494
      sha256: e2b9eb9f0d0467e2b64a4816a3420edf2b8043447576f4b84337aba44a9f97d3
    - name: pendigits.tes
      rows: 3498
      sha256: 8bd03229c5c5291fefe43e45465dd948d2645bf23328b9d993e0b777666b2015

promoters:
  title: Promoter Gene Sequences
  credit: C. Harley, R. Reynolds, M. Noordewier; donors M. Noordewier, J. Shavlik
  doi: 10.24432/C5S01D
  licence: CC BY 4.0
  zip: 67/molecular+biology+promoter+gene+sequences.zip
  legacy: "molecular-biology/promoter-gene-sequences"
  columns: 3
  classes: 2
  target: 1
  identifiers: [2]
  letters: 57
  files:
    - name: promoters.data
      rows: 106
      sha256: edd5f6f266ee04a78d4a8d88594e335fb8b5e8f204e63244eec3c2a9e5befd9d
      confirmed: false

qsar-biodeg:
  title: QSAR Biodegradation
  credit: K. Mansouri, T. Ringsted, D. Ballabio, R. Todeschini, V. Consonni
  doi: 10.24432/C5H60M
  licence: CC BY 4.0
  zip: 254/qsar+biodegradation.zip
  legacy: "00254"
  columns: 42
  classes: 2
  separator: ";"
  files:
    - name: biodeg.csv
      rows: 1055
      sha256: c66ac1a23aba11fb166fd5054fea14ac97b8e4f7e4940ae679dc863d1cc4b3c9

scadi:
  title: SCADI
  credit: S.M.M. Fatemi Bushehri, M. Dehghanizadeh, S. Kalantar, M. Sardari Zarchi
  zip: 446/scadi.zip
  legacy: "00446"
  columns: 206
  classes: 7
  header: true
  files:
    - name: SCADI.csv
      packed: SCADI-Dataset.rar
      rows: 70
      sha256: 94fc35244d2f22a9ae8a5385cfeb7516f0d68c7078e186497906f670ff15a61e
      confirmed: false

seeds:
  title: Seeds
  credit: M. Charytanowicz, J. Niewczas, P. Kulczycki, P.A. Kowalski, S. Łukasik, S. Żak
  doi: 10.24432/C5H30K
  licence: CC BY 4.0
  zip: 236/seeds.zip
  legacy: "00236"
  columns: 8
  classes: 3
  separator: spaces
  files:
    - name: seeds_dataset.txt
      rows: 210
      sha256: 1f3f83c0d8485ae9148061389d19628607e3f5660e3d6f40ec9102fb398bb12f

segmentation:
  title: Image Segmentation
  credit: Vision Group, University of Massachusetts; donor Carla Brodley
  doi: 10.24432/C5GP4N
  zip: 50/image+segmentation.zip
  legacy: "image"
  columns: 20
  classes: 7
  target: 1
  skip: 3
  header: true
  files:
    - name: segmentation.data
      rows: 210
      sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
    - name: segmentation.test
      rows: 2100
      sha256: 2e9e966479d54c6aaec309059376dd9c89c1b46bf3a23aceeefb36d20d93a189

shuttle:
  title: Statlog Shuttle
  credit: donor Jason Catlett
  doi: 10.24432/C5WS31
  licence: CC BY 4.0
  zip: 148/statlog+shuttle.zip
  legacy: "statlog/shuttle"
  columns: 10
  classes: 7
  separator: spaces
  files:
    - name: shuttle.trn
      packed: shuttle.trn.Z
      rows: 43500
      sha256: 87b24ee9fb5137e1d417659cf905d84d0e15342bbaa60770f1ae83da1a38200a
    - name: shuttle.tst
      rows: 14500
      sha256: f776934a628d9b94c482cb058a76ddaa63823e0f74aec065813c9dff3b89d661

sonar:
  title: Sonar, Mines vs. Rocks
  credit: Terry Sejnowski, R. Paul Gorman
  doi: 10.24432/C5T01Q
  zip: 151/connectionist+bench+sonar+mines+vs+rocks.zip
  legacy: "undocumented/connectionist-bench/sonar"
  columns: 61
  classes: 2
  files:
    - name: sonar.all-data
      rows: 208
      sha256: e90434cdbf00fcf93ffa911fe447ae25606979658e60f1d32e155c3b5240234d

soybean-large:
  title: Soybean (Large)
  credit: R.S. Michalski, R.L. Chilausky; donors Ming Tan, Jeff Schlimmer
  doi: 10.24432/C5JG6Z
  zip: 90/soybean+large.zip
  legacy: "soybean"
  columns: 36
  classes: 19
  target: 1
  files:
    - name: soybean-large.data
      rows: 307
      sha256: 04b99f2728ded9f544022d2b4f6cce0ebe11ef5c9d44f10e21acd7093876507e
    - name: soybean-large.test
      rows: 376
      sha256: ff1c5f5c41ddc9a8e3746648a2fe5cafb6b0eef86bd49575decbb665e1b6a104
      confirmed: false

spambase:
  title: Spambase
  credit: M. Hopkins, E. Reeber, G. Forman, J. Suermondt
  doi: 10.24432/C53G6X
  licence: CC BY 4.0
  zip: 94/spambase.zip
  legacy: "spambase"
  columns: 58
  classes: 2
  files:
    - name: spambase.data
      rows: 4601
      sha256: b1ef93de71f97714d3d7d4f58fc9f718da7bbc8ac8a150eff2778616a8097b12

splice:
  title: Splice-junction Gene Sequences
  credit: G. Towell, M. Noordewier, J. Shavlik (from GenBank 64.1)
  doi: 10.24432/C5M888
  licence: CC BY 4.0
  zip: 69/molecular+biology+splice+junction+gene+sequences.zip
  legacy: "molecular-biology/splice-junction-gene-sequences"
  columns: 3
  classes: 3
  target: 1
  identifiers: [2]
  letters: 60
  files:
    - name: splice.data
      rows: 3190
      sha256: ebbae10c85d3c285e2a2489a37e42bc2ee8d91d15005e391a9962fa3389a114f

statlog-segment:
  title: Statlog Image Segmentation
  credit: Vision Group, University of Massachusetts; donor Carla Brodley
  zip: 147/statlog+image+segmentation.zip
  legacy: "statlog/segment"
  columns: 20
  classes: 7
  separator: spaces
  files:
    - name: segment.dat
      rows: 2310
      sha256: d8985260e6e47056da89a4e4124c82ee88fd6072e0db139484c50ff4b390cd82

votes:
  title: Congressional Voting Records
  credit: Congressional Quarterly Almanac, 1984; donor Jeff Schlimmer
  doi: 10.24432/C5C01P
  licence: CC BY 4.0
  zip: 105/congressional+voting+records.zip
  legacy: "voting-records"
  columns: 17
  classes: 2
  target: 1
  files:
    - name: house-votes-84.data
      rows: 435
      sha256: c87c14110a5ba91d4a1e313ec7392824458152bf071fa5f5452340488337936e

waveform:
  title: Waveform (Version 1)
  credit: L. Breiman, J.H. Friedman, R.A. Olshen, C.J. Stone; donor David Aha
  doi: 10.24432/C5CS3C
  licence: CC BY 4.0
  zip: 107/waveform+database+generator+version+1.zip
  legacy: "waveform"
  columns: 22
  classes: 3
  files:
    - name: waveform.data
      packed: waveform.data.Z
      rows: 5000
      sha256: da332f3121943f586826f5d1b2cdd354548c59f71ddbf28c4d0c2eb623d7bfc3

wdbc:
  title: Breast Cancer Wisconsin (Diagnostic)
  credit: W.H. Wolberg, W.N. Street, O.L. Mangasarian
  doi: 10.24432/C5DW2B
  licence: CC BY 4.0
  zip: 17/breast+cancer+wisconsin+diagnostic.zip
  legacy: "breast-cancer-wisconsin"
  columns: 32
  classes: 2
  target: 2
  identifiers: [1]
  files:
    - name: wdbc.data
      rows: 569
      sha256: d606af411f3e5be8a317a5a8b652b425aaf0ff38ca683d5327ffff94c3695f4a

wine:
  title: Wine
  credit: M. Forina et al.; donor Stefan Aeberhard
  doi: 10.24432/C5PC7J
  licence: CC BY 4.0
  zip: 109/wine.zip
  legacy: "wine"
  columns: 14
  classes: 3
  target: 1
  files:
    - name: wine.data
      rows: 178
      sha256: 6be6b1203f3d51df0b553a70e57b8a723cd405683958204f96d23d7cd6aea659

zoo:
  title: Zoo
  credit: Richard Forsyth
  doi: 10.24432/C5R59V
  licence: CC BY 4.0
  zip: 111/zoo.zip
  legacy: "zoo"
  columns: 18
  classes: 7
  identifiers: [1]
  files:
    - name: zoo.data
      rows: 101
      sha256: cddc71c26ab9bc82795b8f4ff114cade41885d92720c6af29ffb69bcf73f0315
