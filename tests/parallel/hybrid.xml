<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x3f" complete_cpuset="0x3f" nodeset="0x1" complete_nodeset="0x1">
    <object type="NUMANode" os_index="0" cpuset="0x3f" complete_cpuset="0x3f" nodeset="0x1" complete_nodeset="0x1"/>
    <object type="Core" os_index="0" cpuset="0x1" complete_cpuset="0x1" nodeset="0x1" complete_nodeset="0x1">
      <object type="PU" os_index="0" cpuset="0x1" complete_cpuset="0x1" nodeset="0x1" complete_nodeset="0x1"/>
    </object>
    <object type="Core" os_index="1" cpuset="0x6" complete_cpuset="0x6" nodeset="0x1" complete_nodeset="0x1">
      <object type="PU" os_index="1" cpuset="0x2" complete_cpuset="0x2" nodeset="0x1" complete_nodeset="0x1"/>
      <object type="PU" os_index="2" cpuset="0x4" complete_cpuset="0x4" nodeset="0x1" complete_nodeset="0x1"/>
    </object>
    <object type="Core" os_index="2" cpuset="0x18" complete_cpuset="0x18" nodeset="0x1" complete_nodeset="0x1">
      <object type="PU" os_index="3" cpuset="0x8" complete_cpuset="0x8" nodeset="0x1" complete_nodeset="0x1"/>
      <object type="PU" os_index="4" cpuset="0x10" complete_cpuset="0x10" nodeset="0x1" complete_nodeset="0x1"/>
    </object>
    <object type="Core" os_index="3" cpuset="0x20" complete_cpuset="0x20" nodeset="0x1" complete_nodeset="0x1">
      <object type="PU" os_index="5" cpuset="0x20" complete_cpuset="0x20" nodeset="0x1" complete_nodeset="0x1"/>
    </object>
  </object>
  <cpukind cpuset="0x21">
    <info name="CoreType" value="IntelAtom"/>
    <info name="FrequencyMaxMHz" value="3800"/>
  </cpukind>
  <cpukind cpuset="0x1e">
    <info name="CoreType" value="IntelCore"/>
    <info name="FrequencyMaxMHz" value="5200"/>
  </cpukind>
</topology>
