<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Outflank</Title>
    <AppVersion>0.3.0</AppVersion>
    <Description>Outflank solves Othello endgames exactly, and checks every answer. The work is integer and vector arithmetic, with branches that are hard to predict and scattered reads of memory. Only the nodes that one thread needs count, so wasted parallel search earns nothing.</Description>
    <ResultScale>Useful Nodes Per Second</ResultScale>
    <Proportion>HIB</Proportion>
    <TimesToRun>3</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux, MacOSX, BSD</SupportedPlatforms>
    <SoftwareType>Benchmark</SoftwareType>
    <TestType>Processor</TestType>
    <License>Free</License>
    <Status>Unverified</Status>
    <InstallRequiresInternet>FALSE</InstallRequiresInternet>
    <EstimatedTimePerRun>22</EstimatedTimePerRun>
    <InternalTags>SMP</InternalTags>
    <Maintainer>The Outflank project</Maintainer>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Score</DisplayName>
      <Identifier>score</Identifier>
      <ArgumentPrefix>--score=</ArgumentPrefix>
      <Menu>
        <Entry>
          <Name>Single</Name>
          <Value>single</Value>
          <Message>One thread</Message>
        </Entry>
        <Entry>
          <Name>Team</Name>
          <Value>team</Value>
          <Message>All threads on one position</Message>
        </Entry>
        <Entry>
          <Name>Multi</Name>
          <Value>multi</Value>
          <Message>All threads, each on its own positions</Message>
        </Entry>
        <Entry>
          <Name>Perft</Name>
          <Value>perft</Value>
          <Message>All threads on arithmetic alone</Message>
        </Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
