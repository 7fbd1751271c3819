<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <OutputTemplate>Nodes: #_RESULT_#</OutputTemplate>
    <LineHint>Nodes:</LineHint>
  </ResultsParser>
  <ResultsParser>
    <OutputTemplate>Leaves: #_RESULT_#</OutputTemplate>
    <MatchToTestArguments>perft</MatchToTestArguments>
    <LineHint>Leaves:</LineHint>
    <ResultScale>Leaves Per Second</ResultScale>
  </ResultsParser>
</PhoronixTestSuite>
