<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These checks hold size, names and habits. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="BeforeExecutionExclusionFileFilter">
    <!-- Checkstyle cannot parse it. -->
    <property name="fileNamePattern" value="module-info\.java$"/>
  </module>
  <module name="SuppressWarningsFilter"/>
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="SuppressionSingleFilter">
    <!-- Open MPI's API fixes the names and the members of package mpi. -->
    <property name="files" value="bindings/src/main/java/mpi/[A-Za-z0-9]+\.java"/>
    <property name="checks" value="FileLength|MethodName|StaticVariableName|HideUtilityClassConstructor|FinalClass"/>
  </module>
  <module name="SuppressionSingleFilter">
    <!-- So does MPJ Express's. -->
    <property name="files" value="org/jmpirun/mpj/api/"/>
    <property name="checks" value="(Method|Member|StaticVariable|Type)Name|HideUtilityClassConstructor"/>
  </module>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>
    <module name="AvoidStarImport"/>
    <module name="ConstantName"/>
    <module name="CyclomaticComplexity">
      <property name="max" value="15"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodLength">
      <property name="max" value="60"/>
      <property name="countEmpty" value="false"/>
    </module>
    <module name="MethodName"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="NestedIfDepth">
      <property name="max" value="2"/>
    </module>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StaticVariableName"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>
  </module>
</module>
